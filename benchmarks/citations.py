"""How well shuffled lists recover the simulated agent's bias: python -m benchmarks.citations"""

import numpy as np

from benchmarks.accuracy_runs import build
from click_judgments.simulator import Options, make_world
from click_judgments.simulator.agent import agent_curve

CURVE = """
    select method, propensity from judgments__propensities
    where is_used and source = 'citations' order by position
"""
# Answers, and the share of them that is shuffled.
LOGS = [(3_000, 0.0), (3_000, 1.0), (30_000, 0.1), (30_000, 1.0)]


def main() -> None:
    print("| Answers | Shuffled | Curve used | Mean error |\n| --- | --- | --- | --- |")
    for seed, (answers, shuffled) in enumerate(LOGS, 101):
        options = Options(
            seed=seed, requests=1_000, answers=answers, shuffled=shuffled, one_off_questions=1
        )
        methods, curve = zip(
            *build(make_world(options), "judgments__propensities", CURVE), strict=True
        )
        error = np.abs(np.array(curve) / agent_curve(options.positions) - 1)[1:].mean()
        print(f"| {answers:,} | {shuffled:.0%} | `{methods[0]}` | {error:.1%} |", flush=True)


if __name__ == "__main__":
    main()
