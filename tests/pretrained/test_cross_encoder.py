"""`judgments score` with a real cross-encoder, through to a verdict."""

from harness import write_csv
from rankers import committed, label_set, run_rows

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
THINGS = ["tent", "kayak", "stove", "headlamp", "compass", "hammock", "bicycle", "umbrella"]
TEXTS = {
    "best": "To clean a {0}, wipe it with warm soapy water, rinse the {0} and let it dry.",
    "related": "Our shop sells a {0} in three colours.",
    "off": "The council met on Tuesday to discuss parking.",
    "new": "How to clean a {0}: brush off the dirt, wash it with mild soap, and dry it well.",
    "junk": "Bananas are rich in potassium.",
}


def test_its_scores_tell_a_good_new_result_from_a_bad_one(warehouse):
    def lists(*kinds):
        return {f"how to clean a {thing}": [f"{thing}-{k}" for k in kinds] for thing in THINGS}

    folder = warehouse.folder
    del warehouse.variables["JUDGMENTS_DB"]
    documents = [
        {"doc_id": f"{thing}-{kind}", "text": text.format(thing)}
        for thing in THINGS
        for kind, text in TEXTS.items()
    ]
    write_csv(folder / "documents.csv", documents)
    grades = {
        q: dict(zip(docs, [3, 1, 0], strict=True))
        for q, docs in lists("best", "related", "off").items()
    }
    committed(folder / "labels.jsonl", label_set(grades))
    for name, first in {"old": "related", "good": "new", "bad": "junk"}.items():
        write_csv(folder / f"{name}.csv", run_rows({name: lists(first, "best", "off")}))

    def run(*arguments):
        return warehouse.judgments(*arguments, "--judgments", "labels.jsonl")

    assert run("evaluate", "good.csv", "--baseline", "old.csv").returncode == 3
    score = ["score", "good.csv", "bad.csv", "--documents", "documents.csv", "--model", MODEL]
    done = run(*score, "--output", "scores.csv")
    assert "Wrote 40 model-labelled scores" in done.stderr, done.stderr
    assert "40 pairs were scored before" in run(*score, "--output", "scores.csv").stderr
    with_scores = ["--baseline", "old.csv", "--model-scores", "scores.csv"]
    assert run("evaluate", "good.csv", *with_scores).returncode == 0
    assert run("evaluate", "bad.csv", *with_scores).returncode == 1
