"""The demo, its dbt unit tests, and the commands that read it."""

import shutil

import duckdb
import pytest

from harness import ROOT, Warehouse
from logs import HandLog

pytestmark = pytest.mark.whole_build


@pytest.fixture(scope="module")
def demo(shared_warehouse):
    shared_warehouse.outcome = shared_warehouse.dbt("build", parse=True)
    return shared_warehouse


def test_the_demo_builds_and_passes_every_dbt_test(demo):
    assert demo.outcome.ok, demo.outcome.output
    assert set(demo.outcome.statuses.values()) == {"success", "pass"}, demo.outcome.output
    assert demo.outcome.statuses["scores_are_divided_by_the_best_or_the_floor"] == "pass"


def test_show_puts_the_right_product_first(demo):
    lines = demo.judgments("show", "Trail  Runner", "--top", 3).stdout.splitlines()
    assert lines[0] == "trail runner  (context all, clicks, version 1)"
    assert lines[3].split()[:2] == ["ridgeline-trail-runner", "3"]
    assert lines[6:8] == ["", "Why, for ridgeline-trail-runner:"]
    assert lines[8].startswith("  Grade 3: allowing for position, it did 100% as well")
    citations = next(at for at, line in enumerate(lines) if "citations" in line)
    assert lines[citations - 1].endswith("So its grade is 3.")
    bait = demo.judgments("show", "trail runner", "--document", "free-shoes-prize-draw").stdout
    assert "Why, for free-shoes-prize-draw" in bait and "So its grade is 0." in bait


def test_agreement_and_propensity_print_their_tables(demo):
    kappa = demo.value(
        "select kappa from judgments__agreement where source = 'clicks' and labels = 'derived'"
    )
    agreement = demo.judgments("agreement").stdout
    assert f"{kappa:.2f} (" in agreement
    assert all(labels in agreement for labels in ("derived", "raw_ctr", "logged_rank", "constant"))
    assert "How well the raters agree" in agreement
    assert "clicks, segment all: uses em" in demo.judgments("propensity").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "trail runer"], "Did you mean: trail runner"),
        (["--database", "absent.duckdb", "agreement"], "absent.duckdb does not exist"),
        (["build", "--set", "dwell_seconds"], "--set takes NAME=VALUE"),
        (["--database", "new.duckdb", "build", "--impressions", "absent.csv"], "no file matches"),
    ],
)
def test_a_mistake_is_one_line(demo, arguments, message):
    result = demo.judgments(*arguments)
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert message in line


def test_every_missing_file_and_wrong_header_is_named_before_anything_is_built(warehouse):
    (warehouse.folder / "shown.csv").write_text("request_id,query,sku,rank\nr,q,d,1\n")
    late_key = '{"request_id": "r"}\n' * 2000 + '{"request_id": "r", "event_type": "return"}'
    (warehouse.folder / "events.jsonl").write_text(late_key)
    options = ["--impressions=shown.csv", "--clicks=absent.csv", "--events=events.jsonl"]
    for command in ("build", "check"):
        result = warehouse.judgments(command, *options)
        columns, file = result.stderr.splitlines()
        assert result.returncode == 2
        assert "shown.csv has no column doc_id and no column position" in columns
        assert "judgments__clicks: no file matches" in file
    assert not list(warehouse.folder.glob("warehouse*"))


def test_results_can_be_read_while_the_file_is_locked(demo):
    with duckdb.connect(str(demo.path)):
        assert "ridgeline-trail-runner" in demo.judgments("show", "trail runner", timeout=99).stdout
        pairs = duckdb.read_parquet(f"{demo.folder}/warehouse.published/judgments__pairs.parquet")
        [line] = demo.judgments("build").stderr.splitlines()
    assert "is locked by another process" in line
    assert len(pairs.fetchall()) == demo.value("select count(*) from judgments__pairs") > 0


@pytest.mark.dbt
def test_a_memory_limit_that_is_no_size_is_named(warehouse):
    warehouse.variables["JUDGMENTS_MEMORY"] = "8"
    plain = warehouse.plain_dbt("build", "--no-write-json")
    assert "JUDGMENTS_MEMORY must be a size" in plain.stdout.splitlines()[-1]
    [line] = warehouse.judgments("build").stderr.splitlines()
    assert "JUDGMENTS_MEMORY must be a size" in line


@pytest.mark.dbt
def test_plain_dbt_starts_on_a_machine_with_less_memory_than_the_limit(warehouse):
    # DuckDB takes this for the machine's memory, in megabytes.
    warehouse.variables["SLURM_MEM_PER_NODE"] = "1000"
    result = warehouse.plain_dbt("seed", "--no-write-json")
    assert result.returncode == 0, result.stdout


def test_plain_dbt_names_a_lock_without_a_traceback(demo):
    with duckdb.connect(str(demo.path)):
        result = demo.plain_dbt("build", "--no-write-json")
    assert result.returncode == 2
    assert "is locked by another process" in result.stdout.splitlines()[-1]
    assert "Traceback" not in result.stdout + result.stderr


@pytest.mark.dbt
def test_real_logs_replace_the_demo_and_the_demo_never_replaces_them(demo, tmp_path):
    warehouse = Warehouse(tmp_path / "it's {{ here }} [1]").copy_of(demo)
    for name in ("impressions", "clicks"):
        shutil.copy(ROOT / "demo" / f"{name}.csv", warehouse.folder)
    inputs = ["--impressions", "impressions.csv", "--clicks", "clicks.csv"]
    warehouse.variables["JUDGMENTS_DB"] = str(tmp_path / "warehouse.duckdb")
    warehouse.path = warehouse.path.rename(tmp_path / "warehouse.duckdb")
    result = warehouse.judgments("build", *inputs, "--set", "dwell_seconds=30")
    assert result.returncode == 0, result.stderr
    assert "clicks: published version 1." in result.stdout
    versions = (
        "select source, version, is_demo, settings ->> 'dwell_seconds' from judgments__versions"
    )
    assert warehouse.tuples(versions) == [("clicks", 1, False, "30")]
    assert warehouse.audit("events") == warehouse.audit("human_grades") == {}

    outcome = warehouse.dbt("build", "--fail-fast")
    assert "holds the history of real logs" in outcome.output
    assert warehouse.tuples(versions) == [("clicks", 1, False, "30")]


def test_check_says_what_a_log_lacks_and_builds_nothing(warehouse):
    log = HandLog()
    for index in range(10):
        request = log.search("tent")
        log.click(request if index < 4 else "lost", "a", index)
    inputs = log.write(warehouse.folder)
    result = warehouse.judgments("check", *(w for n, p in inputs.items() for w in (f"--{n}", p)))
    assert result.returncode == 1, result.stderr
    for expected in [
        "6 unknown_request",
        "4 of 10 clicks do",
        "No, so every click counts as satisfied",
        "the log has 4 clicks, and a fit needs 300",
        "0 of 3 pairs",
        "Every click, with the request_id and doc_id",
        "60% of the rows of clicks are faulty",
    ]:
        assert expected in result.stdout
    assert not warehouse.path.exists()


def test_the_readmes_new_ranker_is_inconclusive_and_then_decided(demo):
    gate = ["evaluate", ROOT / "demo/new_ranker.csv", "--baseline", "live"]
    assert demo.judgments(*gate).returncode == 3
    assert demo.judgments(*gate, "--model-scores", ROOT / "demo/model_scores.csv").returncode == 0
