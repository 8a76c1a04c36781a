"""A limit on the size of files gives one line of error, and leaves earlier files whole."""

import resource

import pytest

from harness import ROOT, as_vars

pytestmark = pytest.mark.dbt

OPTIONS = [f"--{name}={ROOT}/demo/{name}.csv" for name in ("impressions", "clicks")]
HISTORY = "from judgments__history order by all"


@pytest.fixture(scope="module")
def first(shared_warehouse):
    assert shared_warehouse.judgments("build", *OPTIONS).returncode == 0
    return shared_warehouse


@pytest.fixture
def published(first, warehouse):
    return warehouse.copy_of(first)


def no_file_over(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def limited(warehouse, size, *command):
    """The line with which the command fails when no file may grow past that size."""
    result = warehouse.judgments(*command, preexec_fn=no_file_over(size))
    assert result.returncode == 2, result.stdout + result.stderr
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    "command",
    [
        ["export", "--output", "out.jsonl"],
        ["export", "--format", "trec", "--output", "out.qrels"],
        ["report", "--output", "out.html"],
    ],
)
def test_an_earlier_output_stays_whole(published, command):
    output = published.folder / command[-1]
    output.write_text("the earlier file")
    before = set(published.folder.iterdir())
    assert "is as it was: File too large" in limited(published, 2000, *command)
    assert output.read_text() == "the earlier file"
    assert set(published.folder.iterdir()) == before


@pytest.mark.parametrize("share", [0.01, 1])
def test_a_build_that_cannot_be_stored_fails(first, published, share):
    size = int(share * published.path.stat().st_size)
    line = limited(published, size, "build", *OPTIONS, "--set", "grade_cutoffs=[0.2, 0.45, 0.7]")
    assert "File too large" in line
    # The file alone is what a CI job keeps.
    published.path.with_suffix(".duckdb.wal").unlink(missing_ok=True)
    assert published.rows(HISTORY) == first.rows(HISTORY)
    assert not (published.folder / "warehouse.published").exists()


def test_plain_dbt_with_several_threads_fails_too(published):
    inputs = {name: ROOT / f"demo/{name}.csv" for name in ("impressions", "clicks")}
    result = published.plain_dbt(
        *("build", "--threads", 2, "--vars", as_vars(inputs)),
        preexec_fn=no_file_over(published.path.stat().st_size),
    )
    assert result.returncode == 2
    assert "File too large" in result.stdout


def test_an_erasure_that_cannot_be_stored_fails(first, published):
    line = limited(published, published.path.stat().st_size // 2, "erase", "tent")
    assert "File too large" in line
    grades = "select query_id, doc_id, grade from judgments__history order by all"
    assert published.rows(grades) == first.rows(grades)
