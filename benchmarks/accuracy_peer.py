"""Prints ultr-bias-toolkit's curves for one log. Runs in the peer's own virtualenv."""

import json
import sys

import numpy as np
import pandas
import torch
from ultr_bias_toolkit.bias import intervention_harvesting, naive

ESTIMATORS = {
    "naive": naive.NaiveCtrEstimator,
    "pivot": intervention_harvesting.PivotEstimator,
    "adjacent chain": intervention_harvesting.AdjacentChainEstimator,
    "all pairs": intervention_harvesting.AllPairsEstimator,
}


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    log = pandas.DataFrame(dict(np.load(sys.argv[1])))
    positions = range(1, log.position.max() + 1)
    curves = {
        name: estimator()(log).set_index("position").examination.reindex(positions, fill_value=0)
        for name, estimator in ESTIMATORS.items()
    }
    print(json.dumps({name: curve.tolist() for name, curve in curves.items()}))


if __name__ == "__main__":
    main()
