"""Trains LightGBM on every pair of a built log, and asks whether it would beat the live ranker.

python examples/learning_to_rank/train.py FEATURES FOLDER    (needs the `ltr` extra)

FEATURES is a Parquet file of query, doc_id and numbers, among them the live ranker's `live_score`.
`judgments simulate --shop` writes one. The exit code is that of `judgments evaluate`.
"""

import subprocess
import sys
from pathlib import Path
from typing import Annotated

import duckdb
import lightgbm
import numpy as np
import pyarrow as pa
import typer

PARAMETERS = {"num_leaves": 7, "num_threads": 1, "deterministic": True, "verbose": -1}
ROUNDS = 100
# A success, such as a purchase, counts as this many satisfied clicks more.
SUCCESS_WEIGHT = 3
PAGE_SIZE = 24


def judgments(*arguments: object, check: bool = True) -> int:
    command = [sys.executable, "-m", "click_judgments", *map(str, arguments)]
    code = subprocess.run(command, check=False).returncode
    if code and check:
        sys.exit(code)
    return code


def matrix(rows: pa.Table, names: list[str]) -> np.ndarray:
    return np.column_stack([rows[name].to_numpy() for name in names])


def train(export: Path, names: list[str]) -> lightgbm.Booster:
    """A rate from one look is mostly noise, and one from a thousand is not. The Poisson objective,
    weighted by examinations, gives each the weight that it deserves."""
    rows = duckdb.read_parquet(str(export)).to_arrow_table()
    rate = rows["relevance"].to_numpy() + SUCCESS_WEIGHT * rows["success"].fill_null(0).to_numpy()
    data = lightgbm.Dataset(matrix(rows, names), rate, weight=rows["examinations"].to_numpy())
    return lightgbm.train(PARAMETERS | {"objective": "poisson"}, data, ROUNDS)


def held_out_candidates(features: Path, test_export: Path) -> pa.Table:
    """All candidates of the held-out queries, shown or not. The export knows a query only by its
    id, so this finds them by the `row_id` that `main` passed through it as a feature."""
    return duckdb.sql(
        """
        with candidates as (from read_parquet($features))
        from candidates
        where query in (
            select query from candidates where row_id in (select row_id from read_parquet($test))
        )
        """,
        params={"features": str(features), "test": str(test_export)},
    ).to_arrow_table()


def write_run(candidates: pa.Table, scores: np.ndarray, path: Path) -> Path:
    scored = duckdb.from_arrow(candidates.append_column("_score", pa.array(scores)))
    rank = "row_number() over (partition by query order by _score desc, doc_id) as rank"
    scored.select(f"query, doc_id, {rank}").filter(f"rank <= {PAGE_SIZE}").write_csv(str(path))
    return path


def main(
    features: Annotated[Path, typer.Argument(exists=True, help="A Parquet file of features")],
    folder: Annotated[Path, typer.Argument(help="A folder to work in")],
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    given = duckdb.read_parquet(str(features))
    names = [name for name in given.columns if name not in ("query", "doc_id")]
    numbered = folder / "numbered.parquet"
    given.select("*, row_number() over () as row_id").write_parquet(str(numbered))
    for split in ("train", "test"):
        chosen = ["--features", numbered, "--split", split]
        judgments("export", "--format=training", *chosen, "--output", folder / f"{split}.parquet")

    model = train(folder / "train.parquet", names)
    model.save_model(folder / "model.txt")

    # On the queries that it was trained on, a model is rewarded for repeating their lucky clicks.
    candidates = held_out_candidates(numbered, folder / "test.parquet")
    scores = np.asarray(model.predict(matrix(candidates, names), num_threads=1))
    new = write_run(candidates, scores, folder / "new.csv")
    live = write_run(candidates, candidates["live_score"].to_numpy(), folder / "live.csv")
    sys.exit(judgments("evaluate", new, "--baseline", live, check=False))


if __name__ == "__main__":
    typer.run(main)
