"""The pairs whose human grade would tell most about the labels: some drawn, the rest chosen."""

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.exports.search_tools import NOT_TEXT
from click_judgments.review.files import refuse_mixed_contexts
from click_judgments.warehouse import Row

MOST_CHOSEN_PER_QUERY = 10
ENOUGH_TO_CALIBRATE = 300

POOL = """
    create temp table pool as
    select *, md5(concat_ws(' ', count(human_grade) over (), query_id, doc_id)) as draw
    from judgments__review_candidates
    where source = coalesce($source, (select max(source) from judgments__review_candidates))
        and context = coalesce($context, context)
        and not regexp_full_match(query, $not_text)
"""
# A drawn pair that has a human grade is not sent again, but stays in the sample: leaving it out
# would thin the sample of the hard pairs that earlier queues chose.
DRAW = """
    create temp table drawn as
    select * from pool where grade is not null
    qualify count(*) filter (human_grade is null)
        over (order by draw rows between unbounded preceding and 1 preceding) < $size
"""
QUEUE = """
    with chosen as (
        select * from pool anti join drawn using (query_id, doc_id)
        where human_grade is null and priority > 0
        qualify row_number() over (partition by query_id order by priority desc, draw) <= $most
        order by priority desc, draw
        limit $size - (select count(*) from drawn where human_grade is null)
    )
    select *, 'random' as part from drawn
    union all
    select *, 'chosen' as part from chosen
    order by query, draw
"""


def choose(
    size: int, random_share: float | None, source: str | None, context: str | None
) -> list[Row]:
    with warehouse.connect("judgments__review_candidates") as db:
        db.execute(POOL, {"source": source, "context": context, "not_text": NOT_TEXT.pattern})
        contexts = db.execute("select distinct context from pool order by 1 limit 20").fetchall()
        if not contexts:
            raise UserError("No pair fits: a queue needs query text that enough users asked.")
        refuse_mixed_contexts([name for (name,) in contexts])
        if random_share is None:
            # Only random pairs that have our grade can set the scale, so they come first.
            [(rated,)] = db.execute("select count(human_grade + grade) from pool").fetchall()
            random_share = 0.33 if rated >= ENOUGH_TO_CALIBRATE else 1
        db.execute(DRAW, {"size": round(size * random_share)})
        return warehouse.rows(db, QUEUE, {"size": size, "most": MOST_CHOSEN_PER_QUERY})
