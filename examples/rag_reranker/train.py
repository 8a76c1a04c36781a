"""From an agent's logged exchanges to a fine-tuned reranker, compared with the untuned one.

    python examples/rag_reranker/train.py FOLDER [EXCHANGES...]

Without files of exchanges it simulates a help desk's. The exit code is the gate's.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Any

import help_desk
import typer
from datasets import load_dataset
from sentence_transformers.cross_encoder import (
    CrossEncoder,
    CrossEncoderTrainer,
    CrossEncoderTrainingArguments,
    losses,
)

from click_judgments.documents import described, passage

DOCUMENTS = "retrievals.documents.jsonl"


def judgments(folder: Path, *arguments: str | Path, check: bool = True) -> int:
    command = [sys.executable, "-m", "click_judgments", "--database", "warehouse.duckdb"]
    return subprocess.run([*command, *arguments], cwd=folder, check=check).returncode


def fine_tune(model: CrossEncoder, folder: Path, steps: int) -> None:
    triplets = load_dataset(
        "json",
        data_files=str(folder / "train.jsonl"),
        split="train",
        cache_dir=str(folder / "cache"),
    )
    arguments = CrossEncoderTrainingArguments(
        str(folder / "model"),
        max_steps=steps,
        per_device_train_batch_size=16,
        learning_rate=3e-5,
        save_strategy="no",
        report_to="none",
    )
    # Beside its own negative, each triplet gets one passage of another at random.
    loss = losses.MultipleNegativesRankingLoss(model, num_negatives=1)
    CrossEncoderTrainer(model, arguments, triplets, loss=loss).train()
    model.save_pretrained(str(folder / "model"))


def held_out_candidates(folder: Path) -> list[dict[str, Any]]:
    """Each held-out question with the documents that the agent was given for it."""
    pairs = map(json.loads, (folder / "test_pairs.jsonl").read_text("utf-8").splitlines())
    keys = {
        (pair["context"], pair["query"], pair[side])
        for pair in pairs
        for side in ("preferred_doc_id", "other_doc_id")
    }
    rows = [dict(zip(("context", "query", "doc_id"), key, strict=True)) for key in sorted(keys)]
    return described(rows, {"documents": str(folder / DOCUMENTS)})


def write_run(model: CrossEncoder, candidates: list[dict[str, Any]], path: Path) -> None:
    scores = model.predict([(row["query"], passage(row)) for row in candidates]).tolist()
    with path.open("w", newline="", encoding="utf-8") as file:
        run = csv.DictWriter(file, ["context", "query", "doc_id", "score"], extrasaction="ignore")
        run.writeheader()
        run.writerows(row | {"score": score} for row, score in zip(candidates, scores, strict=True))


def main(
    folder: Path,
    exchanges: Annotated[list[Path] | None, typer.Argument()] = None,
    model: str = "cross-encoder/ms-marco-MiniLM-L6-v2",
    steps: int = 100,
) -> None:
    folder = folder.absolute()
    folder.mkdir(parents=True, exist_ok=True)
    logs = exchanges or [help_desk.write(folder / "exchanges.jsonl")]
    judgments(folder, "convert", *(log.absolute() for log in logs), "--output", "retrievals.jsonl")
    judgments(folder, "build", "--retrievals", "retrievals.jsonl")
    for export in [
        f"--split train --format triplets --documents {DOCUMENTS} --output train.jsonl",
        "--split test --format pairs --output test_pairs.jsonl",
        "--split test --format jsonl --output test_labels.jsonl",
    ]:
        judgments(folder, "export", *export.split())

    reranker, candidates = CrossEncoder(model), held_out_candidates(folder)
    write_run(reranker, candidates, folder / "untuned.csv")
    fine_tune(reranker, folder, steps)
    write_run(reranker, candidates, folder / "tuned.csv")
    comparison = "evaluate tuned.csv --baseline untuned.csv --judgments test_labels.jsonl"
    raise typer.Exit(judgments(folder, *comparison.split(), check=False))


if __name__ == "__main__":
    typer.run(main)
