"""Every pair of the last build's window, labelled for training and for nothing else."""

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.exports import features
from click_judgments.exports.request import Request
from click_judgments.rendering.macros import Macros
from click_judgments.terminal.display import say

TABLES = (
    "judgments__int_decisions",
    "judgments__candidates",
    "judgments__current",
    "judgments__query_texts",
)
# The counts are sound if they made the current version, or passed the gate with no grade at all.
DECISION = """
select
    source,
    build_id = (select max(build_id) from judgments__builds) and (
        (outcome = 'held' and hold_reason = 'nothing_to_publish')
        or (source, version) in (select source, version from judgments__current)
    ) as is_sound
from judgments__int_decisions
where product = 'grades' and source = coalesce(?, source)
order by coalesce(version, current_version) is null, source desc
"""
# A thin pair is measured against the best supported one, if any, so that a query has one scale.
# A pair whose counts are known to be faulty gets no grade.
PAIRS = """
with shares as (
    select
        * exclude (query),
        withheld_reason in ('ids_differ', 'clocks_disagree', 'placeholder_query') as is_faulty,
        uncalibrated_score / nullif(coalesce(
            max(uncalibrated_score) filter (grade is not null) over queries,
            max(uncalibrated_score) over queries
        ), 0) as share
    from judgments__candidates
    where source = $1 and context = coalesce($2, context)
    window queries as (partition by query_id)
)

select
    context,
    coalesce(common.query, query_id::text) as query,
    query_id,
    doc_id,
    {{ query_split('query_id') }} as split,
    coalesce(shares.grade, if(is_faulty, null, {{ grade_of('coalesce(share, 0)') }})) as grade,
    shares.grade is not null as is_supported,
    greatest(estimated_satisfied - trusted_clicks, 0) / examinations as relevance,
    success,
    examinations
from shares
left join ({{ common_queries('judgments__query_texts', setting('min_users')) }}) as common
    using (query_id)
where split = coalesce($3, split) and (is_supported or not $4)
"""


def export(wanted: Request) -> bool:
    """False, with nothing written, if only the published grades can be trusted."""
    with warehouse.connect(*TABLES) as db:
        found = warehouse.stored_format(db) > 1 and db.execute(DECISION, [wanted.source]).fetchone()
        source, is_sound = found or (None, False)
        if not is_sound:
            why = (
                "The last build's counts are not those of the current version: it was refused, "
                "held, retracted or unfinished, or made by an older release or another source."
            )
            if wanted.format == "training":
                raise UserError(f"{why} `judgments build` says more.")
            say(f"{why} So thin pairs are left out.")
            return False
        settings = warehouse.required_build(db)["settings"]
        only = [source, wanted.context, wanted.split, wanted.supported_only]
        pairs = db.sql(Macros(db, settings).render(PAIRS), params=only).to_arrow_table()
    features.write(pairs, settings, f"the last build's {source}", wanted)
    return True
