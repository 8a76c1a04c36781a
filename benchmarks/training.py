"""LightGBM on each training export of the simulated shop. Exits 1 when a target is missed.

python -m benchmarks.training [--seeds N]... [--keep FOLDER]

A shop that is already built in FOLDER is used again.
"""

import os
import runpy
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import lightgbm
import numpy as np
import pyarrow as pa
import typer
from sklearn.datasets import load_svmlight_file

from benchmarks.forecasts import built_shop, judgments
from click_judgments.rendering.sql_models import in_memory
from click_judgments.settings.simulation import SHOP
from click_judgments.simulator import World
from click_judgments.simulator.rankers import true_ndcg
from click_judgments.simulator.shop import make_shop
from click_judgments.simulator.world import Array

EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples/learning_to_rank/train.py"))
LEAST_GAINS = {"`ranklib`": 0.03, "`training`": 0.055}
RAW_CTR = "Raw CTR"
SCORED_QUERIES = 5_000
# Without this project: the CTR of queries asked five times or more, as a share of the best.
CTR_GRADES = """
    with rates as (
        select query, doc_id, count(clicks.doc_id) / count(*) as ctr, count(*) as impressions
        from read_parquet($impressions)
        left join (select distinct request_id, doc_id from read_parquet($clicks)) as clicks
            using (request_id, doc_id)
        where query not in (select query from held_out)
        group by all
    )
    select
        features.*,
        dense_rank() over (order by query) as qid,
        coalesce(round(3 * ctr / nullif(max(ctr) over queries, 0)), 0) as grade
    from rates
    inner join read_parquet($features) as features using (query, doc_id)
    where query in (
        select query from read_parquet($impressions)
        group by query having count(distinct request_id) >= 5
    )
    window queries as (partition by query)
    order by query, doc_id
"""


def is_held_out(world: World) -> Array:
    with in_memory({}) as models:
        models.provide_table("texts", pa.table({"query": world.queries}))
        split = """{{ query_split(query_id("'all'", 'query')) }}"""
        return np.array([r["s"] == "test" for r in models.rows(f"select {split} as s from texts")])


def lambdarank(features: Array, grades: Array, qids: Array) -> lightgbm.Booster:
    data = lightgbm.Dataset(features, grades, group=np.unique(qids, return_counts=True)[1])
    parameters = EXAMPLE["PARAMETERS"] | {"objective": "lambdarank"}
    return lightgbm.train(parameters, data, EXAMPLE["ROUNDS"])


def exported(folder: Path, name: str, *options: str) -> Path:
    path = folder / name
    chosen = ["--features", folder / "features.parquet", "--split=train", *options]
    judgments("export", *chosen, "--output", path)
    return path


def on_ranklib(folder: Path, *options: str) -> lightgbm.Booster:
    path = exported(folder, "train.txt", "--format=ranklib", *options)
    # Asked for the qids of a million lines, scikit-learn takes minutes.
    features, grades = load_svmlight_file(str(path), zero_based=False)
    with path.open() as lines:
        qids = np.array([int(line.split(" ", 2)[1].removeprefix("qid:")) for line in lines])
    return lambdarank(features.toarray(), grades, qids)


def on_raw_ctr(folder: Path, names: list[str], held_out: Array) -> lightgbm.Booster:
    files = {t: str(folder / f"{t}.parquet") for t in ("impressions", "clicks", "features")}
    with duckdb.connect() as db:
        db.register("held_out", pa.table({"query": held_out}))
        rows = db.sql(CTR_GRADES, params=files).to_arrow_table()
    features = EXAMPLE["matrix"](rows, names)
    return lambdarank(features, rows["grade"].to_numpy(), rows["qid"].to_numpy())


def measure(seed: int, folder: Path) -> dict[str, float]:
    """The true nDCG@10 of each ranker, on a random draw of the held-out queries."""
    world = make_shop(replace(SHOP, seed=seed))
    os.environ["JUDGMENTS_DB"] = str(folder / "warehouse.duckdb")
    if not (folder / "warehouse.duckdb").exists():
        built_shop(world, folder)
    names, held_out = list(world.features), np.flatnonzero(is_held_out(world))
    models = {
        "`ranklib --supported-only`": on_ranklib(folder, "--supported-only"),
        RAW_CTR: on_raw_ctr(folder, names, np.array(world.queries)[held_out]),
        "`ranklib`": on_ranklib(folder),
        "`training`": EXAMPLE["train"](exported(folder, "t.parquet", "--format=training"), names),
    }
    drawn = np.random.default_rng(seed).choice(held_out, SCORED_QUERIES, replace=False)
    features = np.stack([world.features[name][drawn].ravel() for name in names], axis=1)
    scores = world.features["live_score"].copy()
    ndcg = {"Nothing: the live ranker": float(true_ndcg(world, scores)[drawn].mean())}
    for name, model in models.items():
        scores[drawn] = np.reshape(model.predict(features, num_threads=1), (len(drawn), -1))
        ndcg[name] = float(true_ndcg(world, scores)[drawn].mean())
    return ndcg


def main(seeds: list[int] = [101, 102, 103], keep: Path | None = None) -> None:  # noqa: B006
    is_missed = False
    for seed in seeds:
        with TemporaryDirectory() as temporary:
            ndcg = measure(seed, (keep or Path(temporary)) / str(seed))
        live = next(iter(ndcg.values()))
        print(f"Seed {seed}: true nDCG@10 on held-out queries, trained on")
        for name, value in ndcg.items():
            misses = name in LEAST_GAINS and (
                value - live < LEAST_GAINS[name] or value <= ndcg[RAW_CTR]
            )
            print(f"  {name:<28}{value:.3f} ({value - live:+.3f}){'  MISSED' * misses}", flush=True)
            is_missed |= misses
    sys.exit(is_missed)


if __name__ == "__main__":
    typer.run(main)
