"""Size and time of the report on the demo, inflated with made-up queries. Exits 1 over 10 MB.

python -m benchmarks.report [queries]
"""

import re
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from click_judgments.report.page import render
from click_judgments.warehouse.dbt_runner import Target, run_dbt

MOST_BYTES = 10_000_000
# Every query has enough users to be listed, and ids and titles are random, so that little can be
# compressed.
INFLATE = """
    create temporary macro chance(n, place, salt) as hash(concat_ws('/', n, place, salt)) / 2 ** 64;

    create temporary table made_up as
    select
        'clicks' as source,
        n as query_id,
        'all' as context,
        md5(n::text)[:8] || ' ' || md5(n::text)[9:14] || ' ' || md5(n::text)[15:22] as query,
        md5(n || '/' || place)[:12] as doc_id,
        (3 + 500000 / n)::bigint as requests,
        (requests * (0.5 + chance(n, place, 0) / 2))::bigint as impressions,
        place + chance(n, place, 1) as mean_position,
        impressions / mean_position as examinations,
        (examinations * chance(n, place, 2) * 0.6)::bigint as satisfied_clicks,
        (satisfied_clicks * (1 + chance(n, place, 3)))::bigint as clicks,
        0 as trusted_clicks,
        clicks as known_clicks,
        clicks - satisfied_clicks as bounces,
        satisfied_clicks as estimated_satisfied,
        satisfied_clicks // 3 as sole_clicks,
        satisfied_clicks // 5 as successes,
        examinations * 0.4 as evidence,
        satisfied_clicks / examinations as relevance,
        relevance * chance(n, place, 4) as relevance_low,
        relevance + chance(n, place, 5) as relevance_high,
        relevance as score,
        case when evidence >= 6 then least(score / 0.6, 1) end as share_of_best,
        floor(share_of_best * 3.9)::integer as grade,
        case when evidence < 6 then 'too_little_evidence' end as withheld_reason
    from range(1, {queries} + 1) as queries(n), range(1, 15) as places(place);

    create table candidates as
    from judgments__candidates union all by name select * exclude (requests) from made_up;
    create or replace view judgments__candidates as from candidates;
    insert into judgments__int_query_totals by name
    select distinct source, query_id, requests, requests as users from made_up;
    insert into judgments__query_texts by name
    select distinct query_id, context, query, requests as users from made_up;
    insert into judgments__stored_labels by name
    select source, 1 as build_id, query_id, doc_id, grade from made_up where grade is not null;

    create or replace table judgments__titles as
    select context, doc_id, md5(doc_id)[:24] as title, 'https://shop.example/' || doc_id as url
    from made_up;

    -- These views read counts that are not made up here, so tables take their place.
    drop view judgments__query_health;
    create table judgments__query_health as
    select distinct
        source, query_id, context, query, requests, requests as users_at_least,
        1 / {queries} as traffic_share, chance(query_id, 0, 6) as satisfied_rate,
        chance(query_id, 0, 7) / 10 as no_result_rate, chance(query_id, 0, 8) as live_ndcg,
        requests * (1 - live_ndcg) as missed_clicks, query_id % 4 as best_grade
    from made_up;

    drop view judgments__misplaced_results;
    create table judgments__misplaced_results as
    select *, if(grade = 3, 'boost', 'bury') as action, 10 - 3 * grade as suggested_position
    from made_up
    where grade in (0, 3);
"""


def measure(db: duckdb.DuckDBPyConnection) -> tuple[str, float]:
    started = time.process_time()
    return render(db), time.process_time() - started


def main(queries: int, output: Path) -> None:
    with TemporaryDirectory() as folder:
        target = Target(Path(folder) / "report.duckdb")
        run_dbt(target, ["build", "--resource-type", "model", "--resource-type", "seed"], {})
        with duckdb.connect(str(target.database)) as db:
            _, demo_seconds = measure(db)
            db.execute(INFLATE.format(queries=queries))
            page, seconds = measure(db)
    output.parent.mkdir(exist_ok=True)
    size = output.write_bytes(page.encode())
    print(f"{queries:,} queries, {queries * 14:,} pairs: {size / 1e6:.2f} MB in {output}.")
    print(f"{seconds:.1f} CPU-seconds, {seconds / demo_seconds:.1f} times the demo's page.")
    print(*re.findall(r'id="left-out">(.*?)</p>', page, re.DOTALL)[0].split())
    sys.exit(size > MOST_BYTES)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000, Path(".bench/report.html"))
