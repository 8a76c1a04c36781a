"""The RAG example in its short form: convert, build, fine-tune a real model, and compare."""

import json
import subprocess
import sys

from harness import ROOT


def test_the_tuned_reranker_beats_the_untuned_one_on_held_out_questions(tmp_path):
    script = ROOT / "examples/rag_reranker/train.py"
    done = subprocess.run(
        [sys.executable, script, tmp_path, "--steps", "30"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "It is better" in done.stdout
    trained, tested = (
        {json.loads(line)[column] for line in (tmp_path / name).read_text().splitlines()}
        for name, column in [("train.jsonl", "anchor"), ("test_pairs.jsonl", "query")]
    )
    assert trained and tested and not trained & tested
