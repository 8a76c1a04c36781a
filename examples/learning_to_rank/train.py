"""Trains LightGBM on our export and on raw clicks, and scores both against the truth.

python examples/learning_to_rank/train.py FOLDER    (needs the `ltr` extra)
"""

import csv
import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import duckdb
import lightgbm
import numpy as np
import typer
from sklearn.datasets import load_svmlight_file

from click_judgments.simulator import Log, Options, World, simulate
from click_judgments.simulator.rankers import live_ranker, true_ndcg
from click_judgments.simulator.world import Array, stream

FEATURES = ("live_score", "text_match", "review_score", "title_appeal", "price")
PARAMETERS = {"objective": "lambdarank", "num_leaves": 15, "deterministic": True, "verbose": -1}


def judgments(folder: Path, *arguments: object) -> None:
    environment = os.environ | {"JUDGMENTS_DB": str(folder / "warehouse.duckdb")}
    command = [sys.executable, "-m", "click_judgments", *map(str, arguments)]
    subprocess.run(command, env=environment, check=True, stdout=sys.stderr)


def make_features(world: World) -> Array:
    """[query, slot, feature]. Yours would come from your search engine's feature log."""
    quality = world.quality.mean(axis=0)
    noise = stream(world.options, 8).standard_normal((4, *quality.shape))
    columns = [
        quality + world.ranker_error[-1],
        quality + 0.3 * noise[0],
        quality + 0.4 * noise[1],
        world.mean_chances()[0] + 0.1 * noise[2],
        noise[3],
    ]
    return np.stack(columns, axis=-1).round(5)


def write_features(world: World, features: Array, path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["query", "doc_id", *FEATURES])
        for query, slot in np.ndindex(features.shape[:2]):
            row = features[query, slot].tolist()
            writer.writerow([world.queries[query], world.doc_id(query, slot), *row])


def train(features: Array, labels: Array, groups: Array) -> lightgbm.Booster:
    """Rows of one group lie together."""
    sizes = np.diff(np.flatnonzero(np.r_[True, groups[1:] != groups[:-1], True]))
    return lightgbm.train(PARAMETERS, lightgbm.Dataset(features, labels, group=sizes), 60)


def train_on_export(path: Path) -> lightgbm.Booster:
    features, grades, qids = load_svmlight_file(str(path), query_id=True, zero_based=False)
    return train(features.toarray(), grades, qids)


def train_on_clicks(log: Log, features: Array, queries: set[str]) -> lightgbm.Booster:
    """Each search is a list, and a click is its label."""
    shown = duckdb.execute(
        """
        select
            dense_rank() over (order by request_id) as request,
            cast(doc_id[2:] as integer) as pair,
            (request_id, doc_id) in (select request_id, doc_id from read_parquet(?)) as clicked
        from read_parquet(?)
        where query in (select unnest(?))
        order by request, pair
        """,
        [log.inputs["clicks"], log.inputs["impressions"], sorted(queries)],
    ).fetchnumpy()
    rows = features.reshape(-1, len(FEATURES))[shown["pair"]]
    return train(rows, np.asarray(shown["clicked"], dtype=int), shown["request"])


def compare(folder: Path, log: Log) -> dict[str, Array]:
    """The true nDCG@10 of each ranker on each held-out query, once the log is built."""
    world, features = log.world, make_features(log.world)
    write_features(world, features, folder / "features.csv")
    export = ["export", "--split", "train", "--format", "ranklib", "--output", folder / "train.txt"]
    judgments(folder, *export, "--features", folder / "features.csv")
    judgments(folder, "export", "--split=test", "--format=quepid", "--output", folder / "test.csv")

    with (folder / "test.csv").open() as file:
        held_out = {row["query"] for row in csv.DictReader(file)}
    models = {
        "trained on the export": train_on_export(folder / "train.txt"),
        "trained on raw clicks": train_on_clicks(log, features, set(world.queries) - held_out),
    }
    scores = {"the live ranker": live_ranker(world)} | {
        name: np.reshape(model.predict(features.reshape(-1, len(FEATURES))), features.shape[:2])
        for name, model in models.items()
    }
    is_held_out = [query in held_out for query in world.queries]
    return {name: true_ndcg(world, score)[is_held_out] for name, score in scores.items()}


def main(
    folder: Annotated[Path, typer.Argument(help="A new folder to work in")],
    requests: int = 200_000,
    queries: int = 2_000,
    seed: int = 0,
) -> None:
    log = simulate(Options(requests=requests, queries=queries, seed=seed), folder)
    inputs = [f"--{name.replace('_', '-')}={path}" for name, path in log.inputs.items()]
    judgments(log.folder, "build", *inputs)
    ndcg = compare(log.folder, log)
    gain = ndcg["trained on the export"] - ndcg["trained on raw clicks"]
    print(f"True nDCG@10 on {len(gain)} held-out queries of a simulated log")
    for name, values in ndcg.items():
        print(f"  {name:<24}{values.mean():.4f}")
    doubt = 1.96 * gain.std(ddof=1) / np.sqrt(len(gain))
    print(f"  export minus raw clicks {gain.mean():+.4f} (95%: within {doubt:.4f})")


if __name__ == "__main__":
    typer.run(main)
