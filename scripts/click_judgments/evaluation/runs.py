"""Gathers the runs named on the command line into one staged table."""

import glob
from pathlib import Path

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.rendering.sql_models import Models, as_pattern

STAGED = "judgments__stg_runs"
COLUMNS = {
    **dict.fromkeys(("run_id", "query", "context", "doc_id", "fault", "detail"), "varchar"),
    **{"score": "double", "rank": "double", "is_trec": "boolean"},
}
# An erased query goes by its id, as every query of a TREC run does.
STORED = """
    cross join (select (query = '[erased ' || query_id || ']') is true as is_erased_text)
    select
        * replace (
            if(is_erased_text, query_id::text, query) as query, is_trec or is_erased_text as is_trec
        ),
        nullif(outcome, 'used') as fault
    where run_id = ?
"""


class Runs:
    def __init__(self, models: Models, has_warehouse: bool) -> None:
        self.models = models
        self.has_warehouse = has_warehouse
        self.names: list[str] = []
        models.provide_rows(STAGED, COLUMNS, [])

    def add(self, argument: str, role: str = "", may_be_empty: bool = False) -> list[str]:
        """Returns the names of the runs found. Two files' runs are never merged."""
        self.load(argument, may_be_empty)
        db = self.models.db
        found = db.execute(
            "select distinct run_id from new_runs "
            "where fault is null or (fault = 'no_results' and ?) order by 1",
            [may_be_empty],
        )
        run_ids = [run_id for (run_id,) in found.fetchall()]
        if not run_ids:
            first = db.execute("select fault, detail from new_runs order by all limit 1").fetchone()
            why = " Its rows were set aside, such as for {}: {}".format(*first) if first else ""
            raise UserError(f"{argument} holds no results.{why}")
        for run_id in run_ids:
            name = run_id
            while name in self.names or (name != run_id and name in run_ids):
                name += f" ({role or argument})"
            self.names.append(name)
        names = self.names[-len(run_ids) :]
        db.execute(
            f"""
            insert into {STAGED} by name
            select {", ".join(name for name in COLUMNS if name != "run_id")},
                list_extract($names, list_position($run_ids, run_id)) as run_id
            from new_runs
            """,
            {"run_ids": run_ids, "names": names},
        )
        return names

    def add_baseline(self, argument: str) -> str:
        if argument in self.names and not Path(argument).is_file():
            return argument
        names = self.add(argument, "baseline")
        if len(names) > 1:
            raise UserError(
                f"{argument} holds several runs ({', '.join(names)}). Give it as a RUN, and "
                "the run_id of the baseline as --baseline."
            )
        return names[0]

    def load(self, argument: str, may_be_empty: bool) -> None:
        path = Path(argument)
        if path.is_file() or glob.glob(argument):  # noqa: PTH207
            self.models.settings |= {"runs": as_pattern(argument), "run_name": path.stem}
            is_small = path.is_file() and path.stat().st_size < 100
            is_blank = is_small and not path.read_bytes().strip(b"[] \r\n")
            if not (may_be_empty and is_blank):
                self.models.provide("new_runs", self.models.sql(STAGED))
                if len(self.models.db.table("new_runs")) or not may_be_empty:
                    return
            nothing = {"run_id": path.stem, "fault": "no_results"}
            self.models.provide_rows("new_runs", COLUMNS, [nothing])
            return
        known = self.has_warehouse and warehouse.stored(
            "judgments__int_run_results", STORED, argument
        )
        if not known:
            raise UserError(f"{argument} is neither a file nor the run_id of a known run.")
        self.models.provide_rows("new_runs", COLUMNS, known)
