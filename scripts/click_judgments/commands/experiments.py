"""`judgments experiments`: the result of each online test."""

from click_judgments import warehouse
from click_judgments.exports.text import grouped
from click_judgments.terminal.display import cell


def command() -> None:
    """Say which arm won each A/B or interleaved test in the log."""
    with warehouse.connect("judgments__experiments", optional=["judgments__forecasts"]) as db:
        results = warehouse.rows_of(db, "judgments__experiments", "order by all")
        forecasts = warehouse.rows_of(db, "judgments__forecasts", "order by all")
    if not results:
        print("The log holds no test. Log `experiment`, and `ranker` or `team`.")
    for (experiment, ranker), rows in grouped(results, "experiment", "ranker").items():
        print(f"{cell(experiment)}: {cell(ranker)}, on {rows[0]['searches']:,} searches")
        for message in dict.fromkeys(row["message"] for row in rows):
            print(f"  {cell(message)}")
        for forecast in forecasts:
            if forecast["run_id"] == ranker:
                print(f"  Against the baseline run: {forecast['message']}")
