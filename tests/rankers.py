"""Labels and runs made up on the spot, scored in memory."""

import hashlib
import os
from contextlib import contextmanager

from typer.testing import CliRunner

from click_judgments.cli import application
from click_judgments.evaluation.labels import provide
from click_judgments.evaluation.runs import COLUMNS, STAGED
from click_judgments.exports import judgment_file
from click_judgments.labels.label_sets import LabelSet
from click_judgments.rendering.sql_models import in_memory


def query_id(query, context="all"):
    return int(hashlib.md5(f"{len(context)}:{context}{query}".encode()).hexdigest()[:15], 16)


def grade_rows(grades, context="all"):
    """`grades` is {query: {doc_id: grade}}."""
    return [
        {"context": context, "query": query, "doc_id": doc_id, "grade": grade}
        | {"query_id": query_id(query, context), "query_type": None}
        for query, docs in sorted(grades.items())
        for doc_id, grade in sorted(docs.items())
    ]


def label_set(grades, source="clicks", pairs=(), version=1, **settings):
    provenance = {"source": source, "version": version, "settings": settings}
    provenance |= {"pair_version": 7} if pairs else {}
    return LabelSet(provenance, grade_rows(grades), list(pairs))


def run_rows(runs):
    """`runs` is {run_id: {query: results}}, with results as doc_ids in order or (doc_id, score)."""
    return [
        {"run_id": run_id, "query": query}
        | ({"doc_id": r, "score": -n} if isinstance(r, str) else {"doc_id": r[0], "score": r[1]})
        for run_id, lists in runs.items()
        for query, results in lists.items()
        for n, r in enumerate(results)
    ]


@contextmanager
def scored(runs, *label_sets, **settings):
    """Yields a function from a model's name to its rows."""
    records = runs if isinstance(runs, list) else run_rows(runs)
    with in_memory({"runs": "given.csv", **settings}) as models:
        defaults = {"context": "all", "is_trec": False}
        models.provide_rows(STAGED, COLUMNS, [defaults | row for row in records])
        provide(models, label_sets, has_warehouse=False)
        yield lambda name: models.rows(f"select * from {models.ref(f'judgments__{name}')}")


def committed(path, labels):
    path.write_text(judgment_file.write(labels), encoding="utf-8")
    return path


def judgments(*arguments):
    """Runs the command in this process. A user's mistake is raised, not printed."""
    # The command may set this variable. Naming it here makes the runner restore it.
    env = {"COLUMNS": "200", "JUDGMENTS_CONFIG": os.environ.get("JUDGMENTS_CONFIG")}
    return CliRunner().invoke(
        application(), list(map(str, arguments)), env=env, catch_exceptions=False
    )
