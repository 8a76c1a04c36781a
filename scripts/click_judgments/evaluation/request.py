"""What `evaluate`, `queue --run` and `score` start from: runs and labels, loaded in memory."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from click_judgments import warehouse
from click_judgments.errors import UserError
from click_judgments.evaluation import labels
from click_judgments.evaluation.runs import Runs
from click_judgments.exports import judgment_file
from click_judgments.labels import label_sets, privacy
from click_judgments.labels.label_sets import LabelSet
from click_judgments.rendering.sql_models import Models, in_memory
from click_judgments.warehouse import Row


@dataclass(frozen=True)
class Labels:
    sets: Sequence[LabelSet]
    has_warehouse: bool = False
    is_current: bool = False

    @property
    def rows(self) -> list[Row]:
        return [row for found in self.sets for row in found.grades + found.pairs]

    def common_texts(self) -> dict[int, str]:
        """A judgment file was screened when it was written."""
        if self.has_warehouse:
            return privacy.common_texts()
        return {row["query_id"]: row["query"] for row in self.rows if row["query"]}

    def private_texts(self, queries: Sequence[Row]) -> set[str]:
        return privacy.private_texts(queries, [] if self.has_warehouse else self.rows)


def choose_labels(
    judgments: Path | None,
    source: str | None = None,
    version: int | None = None,
    pair_version: int | None = None,
    needs_warehouse: bool = True,
) -> Labels:
    """Those of the file, else of the warehouse. `source` is one that must have a version."""
    if judgments:
        found = judgment_file.read(judgments, source, version)
        if pair_version not in (None, found.pair_version):
            raise UserError(f"{judgments} does not hold pair version {pair_version}.")
        return Labels([found])
    if pair_version is not None:
        source = source or "citations"
    if (version, pair_version) != (None, None):
        return Labels([label_sets.read_version(source, version, pair_version)], True)
    if not (warehouse.is_at_hand() or needs_warehouse or source):
        return Labels([])
    return Labels(label_sets.read_current(source), True, is_current=True)


@contextmanager
def loaded(
    runs: Sequence[str], baseline: str | None, chosen: Labels, settings: Mapping[str, Any]
) -> Iterator[tuple[Models, list[str]]]:
    """The models, and the names of the runs."""
    matching = chosen.sets[0].matching_settings if chosen.sets else {}
    with in_memory({**matching, **settings}) as models:
        # With no log to match, qrels and runs can meet by their topic ids alone.
        models.context["has_no_log"] = not chosen.sets
        staged = Runs(models, chosen.has_warehouse)
        for run in dict.fromkeys(runs):
            staged.add(run, may_be_empty=baseline is not None)
        if baseline is not None:
            models.settings["baseline_run"] = staged.add_baseline(baseline)
        labels.provide(models, chosen.sets, chosen.has_warehouse)
        yield models, staged.names
