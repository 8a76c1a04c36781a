"""Each diagnostic on a log where it must fire, and on one where it must not."""

import copy
import csv
import json
from dataclasses import replace

import duckdb
import numpy as np
import pytest

from benchmarks.accuracy_fit import MODEL
from click_judgments.simulator import Options, simulate
from harness import ROOT, Warehouse, write_csv

SITE = Options(seed=11, requests=80_000, queries=250, zipf=0.5, days=4, graded_queries=90)
STRICT = [0.4, 0.7, 0.9]


class Site:
    """A simulated log and its warehouse."""

    def __init__(self, folder, **options):
        self.log = simulate(replace(SITE, **options), folder / "log")
        self.warehouse = Warehouse(folder)
        self.settings = dict(self.log.inputs)

    def rows(self, sql):
        return self.warehouse.rows(sql)

    def value(self, sql, parameters=None):
        return self.warehouse.value(sql, parameters)

    def copy(self, folder):
        other = copy.copy(self)
        other.warehouse, other.settings = Warehouse(folder), dict(self.settings)
        other.warehouse.copy_of(self.warehouse)
        return other

    def rewrite(self, name, sql):
        """Makes an input from a query over the simulated tables."""
        self.settings[name] = str(self.warehouse.folder / f"{name}.parquet")
        with duckdb.connect() as db:
            for table in [*self.log.inputs, "truth_pairs"]:
                db.read_parquet(str(self.log.path(table))).create_view(table)
            db.sql(sql).write_parquet(self.settings[name])

    def build(self, **settings):
        self.settings |= settings
        self.outcome = self.warehouse.build(**self.settings)
        return self

    def regrade(self, folder, *models, **settings):
        self.settings |= settings
        self.warehouse.regrade(folder, *models, **self.settings)
        return self

    def analysis(self, name, **settings):
        with self.warehouse.renderer(**self.settings | settings) as build:
            build.context["ref"] = str
            return build.rows((ROOT / f"analyses/judgments__{name}.sql").read_text())

    def truth(self, sql):
        return self.warehouse.tuples(sql.replace("truth", f"'{self.log.path('truth_pairs')}'", 1))

    @property
    def findings(self):
        return dict(self.warehouse.tuples("select name, level from judgments__diagnostics"))

    def curve_error(self, segment="all", device=0):
        curve = self.value(
            "select list(propensity order by position) from judgments__propensities"
            " where is_used and segment = ?",
            [segment],
        )
        return np.mean(np.abs(curve / self.log.world.curves[device] - 1))

    def kappa(self):
        ours, true = np.transpose(
            self.truth(
                "select c.grade, t.grade as true_grade from truth as t"
                " join judgments__candidates as c using (query, doc_id) where c.grade is not null"
            )
        )
        return 1 - np.mean((ours - true) ** 2) / np.mean((ours[:, None] - true) ** 2)


def anchor_sets(grade):
    return f"""
        select * replace ({grade} as grade), 'v' || round as anchor_set
        from (select *, hash(query) % 3 + 8 as round from human_grades)"""


RUNS = """
    select 'seen' as run_id, query, doc_id, impressions as score from truth_pairs
    where impressions > 0
    union all
    select 'ideal', query, doc_id, relevance from truth_pairs"""


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """The position model holds, every document is shown, and the swaps are random."""
    site = Site(
        tmp_path_factory.mktemp("clean"),
        **{"swaps": 0.1, "clickbait": 0, "unretrieved": 0, "documents": 10, "weak_queries": 0},
        rater_noise=0.05,
    )
    site.rewrite("human_grades", anchor_sets("grade"))
    site.rewrite("runs", RUNS)
    return site.build()


@pytest.fixture(scope="module")
def troubled(tmp_path_factory):
    """Users stop, results mislead, the ranker misses, and the raters drift away from the users."""
    site = Site(
        tmp_path_factory.mktemp("troubled"), stop_when_satisfied=0.7, mobile=0.4, queries=150
    )
    site.rewrite(
        "impressions",
        """select * replace (case when device = 'desktop' and hash(request_id) % 100 < 8
            then 'tv' || hash(request_id) % 4 else device end as device) from impressions""",
    )
    site.rewrite(
        "human_grades",
        anchor_sets("if(hash(doc_id) % 100 < 30 * (round - 8), hash(doc_id, 1) % 4, grade)::int"),
    )
    site.rewrite("runs", RUNS)
    return site.build(segment_by="device", min_segment_clicks=2000, anchor_set="v8")


@pytest.fixture(scope="module")
def trusting(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("trusting"), trust=0.4)
    return site.regrade("0", "diagnostics", grade_cutoffs=STRICT)


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    """No returns are logged, the seed is too shallow, and the swaps are anything but random."""
    site = Site(tmp_path_factory.mktemp("rigged"), swaps=0.9, log_returns=False, queries=60)
    site.rewrite(
        "impressions",
        """
        with swapped as (
            select request_id, min(original_position) as upper from impressions group by 1
        )
        select impressions.* replace (
            case when original_position < position or hash(request_id) % 3 > 0
                then original_position end as original_position)
        from impressions join swapped using (request_id)
        where upper is null or (
            shown_at < '2026-03-04' and upper in (2, 3, 9) and hash(query) % 2 = 0
            and (hash(request_id, 1) % 5 = 0 or request_id in (from clicks select request_id
                group by 1 having count(*) > 2))
        )""",
    )
    site.rewrite(
        "clicks",
        f"from clicks semi join '{site.settings['impressions']}' using (request_id)",
    )
    seed = write_csv(
        site.warehouse.folder / "seed.csv",
        [{"position": k, "propensity": k**-0.2} for k in range(1, 11)],
    )
    return site.regrade(
        "0",
        "diagnostics",
        propensity_method="seed",
        seed_curve=seed,
        muted_diagnostics=["swaps_not_mirrored"],
    )


def test_a_clean_log_raises_nothing_though_all_was_checked(clean):
    assert clean.findings == {}
    assert clean.value("select count(*) from judgments__swap_checks where looks_random") == 5
    assert clean.value("select count(*) from judgments__position_rates where is_flat") == 10
    assert clean.value("select continuation from judgments__stopping") == pytest.approx(1, abs=0.03)
    assert clean.value("select abs(z) from judgments__trust") < 3
    assert (
        clean.value("select count(*) from judgments__agreement_trend where series <> 'runs'") == 3
    )
    assert clean.value(
        "select bool_and(relevance = satisfied_clicks / examinations "
        " and uncalibrated_score = estimated_satisfied / examinations) from judgments__candidates"
    )


def test_warnings_are_told_and_do_not_stop_publishing(troubled):
    assert troubled.findings == {"users_stop": "note", "agreement_falling": "warn"}
    assert troubled.outcome.statuses["judgments__no_diagnostic_warnings"] == "warn"
    assert "fallen steadily over the last 3 anchor sets" in troubled.outcome.output
    assert troubled.value("select count(*) from judgments__current") > 0


def test_raw_rates_follow_the_true_curve_and_corrected_ones_are_level(clean):
    rates = clean.rows("from judgments__position_rates order by position")
    raw = [row["raw_rate"] / rates[0]["raw_rate"] for row in rates]
    assert raw == pytest.approx(clean.log.world.curves[0], rel=0.25)
    assert [row["corrected_ratio"] for row in rates] == pytest.approx([1] * 10, abs=0.25)


def test_the_check_also_runs_on_a_chained_curve(clean, tmp_path):
    site = clean.copy(tmp_path).regrade("5", "position_rates", propensity_method="chain")
    assert site.value("select count(*) from judgments__position_rates where is_flat") == 10


def test_the_checked_curve_never_saw_the_held_out_queries(clean):
    counts = clean.warehouse.tuples(
        "select pair_key, position, impressions, clicks from judgments__int_fit_counts"
        " where method = 'em' and not is_held_out"
    )
    checked = clean.warehouse.tuples(
        "select propensity from judgments__int_fitted_curves"
        " where source = 'clicks_training' and method = 'em' order by position"
    )
    assert checked == [(point.propensity,) for point in MODEL["fit"](*np.array(counts).T)]
    pairs = clean.value(
        "select count(distinct pair_key) from judgments__int_fit_counts"
        " where method = 'em' and is_held_out"
    )
    held_out = clean.value("select count(*) from judgments__candidates where query_id % 5 = 0")
    assert pairs == pytest.approx(held_out, rel=0.1)


def test_a_wrong_curve_and_rigged_swaps_are_found(rigged):
    assert rigged.findings == {
        "curve_not_flat": "warn",
        "swaps_not_mirrored": "note",
        "swaps_not_same_users": "warn",
        "swaps_not_even_over_days": "warn",
        "swaps_not_even_over_positions": "warn",
        "swaps_not_even_over_results": "warn",
    }


def test_a_log_without_returns_is_not_taken_for_one_whose_users_stop(tmp_path):
    site = Site(tmp_path, log_returns=False, requests=20_000).regrade("0", "stopping")
    assert site.value("select continuation from judgments__stopping") == pytest.approx(1, abs=0.06)


def test_stopping_is_measured_and_each_segment_gets_its_curve_on_one_scale(troubled):
    assert troubled.value("select leaving_share from judgments__stopping") == pytest.approx(
        0.7, abs=0.07
    )
    assert troubled.curve_error("desktop") < 0.08
    assert troubled.curve_error("mobile", device=1) < 0.08
    assert troubled.curve_error("tv0") < 0.2
    assert dict(
        troubled.warehouse.tuples("select segment, curve_segment from judgments__propensities")
    ) == {"desktop": "desktop", "mobile": "mobile"} | {f"tv{n}": "(other)" for n in range(4)}
    chained = troubled.value(
        "select list(propensity order by position) from judgments__propensities"
        " where method = 'chain' and segment = 'mobile' and position <= 4"
    )
    assert chained == pytest.approx(troubled.log.world.curves[1, :4], rel=0.15)


@pytest.mark.parametrize(
    ("name", "setting"), [("troubled", "correct_stopping"), ("trusting", "correct_trust")]
)
def test_a_correction_mends_the_curve_and_the_grades(request, tmp_path, name, setting):
    site = request.getfixturevalue(name).copy(tmp_path)
    segment = "desktop" if name == "troubled" else "all"
    site.regrade("6", "candidates", grade_cutoffs=[0.15, 0.4, 0.75])
    corrected = site.curve_error(segment), site.kappa()
    site.regrade("5", "candidates", **{setting: False})
    assert corrected[0] < site.curve_error(segment) / 2
    assert corrected[1] > site.kappa()


def test_trust_is_told_from_stopping(trusting):
    assert trusting.findings == {"users_trust": "note"}


def test_clickbait_is_listed(clean, troubled):
    listed = {row["doc_id"] for row in troubled.analysis("clickbait")}
    bait = dict(troubled.truth("select doc_id, impressions from truth where is_clickbait"))
    well_seen = troubled.rows("select doc_id from judgments__candidates where examinations > 60")
    assert len(listed) > 10
    assert len(listed - bait.keys()) <= 1
    findable = bait.keys() & {row["doc_id"] for row in well_seen}
    assert len(findable & listed) >= 0.9 * len(findable)
    assert clean.analysis("clickbait") == []


def test_a_dwell_threshold_is_suggested_only_when_it_is_off(clean):
    assert not any(row["is_suggested"] for row in clean.analysis("dwell_threshold"))
    rows = clean.analysis("dwell_threshold", dwell_seconds=120)
    [suggested] = [row["dwell_seconds"] for row in rows if row["is_suggested"]]
    # The simulated visits last about 6 and 75 seconds, and are equally likely at 21.
    assert 15 <= suggested <= 30


def test_relevant_documents_that_were_never_shown_are_listed(clean, troubled):
    expected = troubled.truth(
        "select doc_id from truth as t join judgments__int_human_labels as h using (query, doc_id)"
        " where t.impressions = 0 and h.grade >= 2 and h.source = 'clicks'"
    )
    assert expected
    assert sorted((row["doc_id"],) for row in troubled.analysis("never_shown")) == sorted(expected)
    assert clean.analysis("never_shown") == []


def test_the_largest_disagreements_come_first(clean, troubled):
    gaps = [abs(row["grade"] - row["human_grade"]) for row in troubled.analysis("disagreements")]
    assert gaps == sorted(gaps, reverse=True)
    assert set(gaps) == {2, 3}
    assert len(clean.analysis("disagreements")) < 0.01 * 900 < len(gaps) / 3


def test_signals_stay_apart(troubled):
    rows = troubled.analysis("signals")[:200]
    assert all(row["appeal"] >= row["relevance"] >= row["success"] for row in rows)
    assert {row["human_grade"] for row in rows} == {None, 0, 1, 2, 3}


def test_a_ranking_with_unexposed_results_gets_no_estimate(clean, troubled):
    ideal, _ = troubled.analysis("ranking_exposure")
    [(share,)] = troubled.truth(
        "select avg((impressions = 0)::int) from (from truth qualify row_number()"
        " over (partition by query order by relevance desc, doc_id desc) <= 10)"
    )
    assert ideal["unexposed_share"] == pytest.approx(share)
    assert share > 0
    assert ideal["estimate"] is None

    ideal, _ = clean.analysis("ranking_exposure")
    world = clean.log.world
    truth = world.popularity @ -np.sort(-world.relevance) @ world.curves[0]
    assert ideal["unexposed_share"] == 0
    assert ideal["estimate"] == pytest.approx(truth, rel=0.08)


def test_grades_that_turn_on_the_curve_are_listed(clean, rigged, tmp_path):
    """The reference is the pipeline itself, given the low end of the curve as its seed."""
    site = clean.copy(tmp_path)
    grades = "select doc_id, grade from judgments__candidates"
    site.regrade("6", "grade_sensitivity", min_evidence=0, score="relevance")
    before = set(site.warehouse.tuples(grades))
    listed = site.warehouse.tuples(
        "select doc_id, grade_if_steep from judgments__grade_sensitivity"
        " where grade <> grade_if_steep"
    )
    curve = site.rows(
        "select position, propensity_low as propensity from judgments__propensities where is_used"
    )
    seed = write_csv(tmp_path / "seed.csv", curve)
    site.regrade("5", "candidates", propensity_method="seed", seed_curve=seed)
    assert listed
    assert set(listed) == set(site.warehouse.tuples(grades)) - before

    rigged.regrade("9", "grade_sensitivity")
    assert rigged.rows("from judgments__grade_sensitivity") == []


def test_rater_agreement_is_that_of_every_two_raters(troubled):
    ratings = troubled.value(
        "select list(grades) from (select list(grade) as grades from judgments__int_human_ratings"
        " where anchor_set = 'v8' group by query_id, doc_id)"
    )
    a, b = np.transpose(
        [(g[i], g[j]) for g in ratings for i in range(3) for j in range(3) if i != j]
    )
    [row] = troubled.rows("from judgments__rater_agreement where anchor_set = 'v8'")
    assert (row["raters"], row["pairs"]) == (3, len(ratings))
    assert row["exact"] == pytest.approx(np.mean(a == b))
    assert row["kappa"] == pytest.approx(np.corrcoef(a, b)[0, 1])


def test_the_queue_goes_out_blind_and_only_its_random_part_comes_back_to_gate(troubled):
    warehouse, folder = troubled.warehouse, troubled.warehouse.folder
    assert warehouse.judgments("queue").returncode == 0
    sent = json.loads((folder / "queue.json").read_text())["query_doc_pairs"]
    key = [json.loads(line) for line in (folder / "queue.key.jsonl").read_text().splitlines()]
    rated = {doc for (doc,) in warehouse.tuples("select doc_id from judgments__int_human_labels")}
    grades = dict(warehouse.tuples("select doc_id, grade from judgments__candidates"))
    random = [pair["doc_id"] for pair in key if pair["part"] == "random"]
    assert len({pair["doc_id"] for pair in sent} - rated) == len(sent) == 300
    assert len(set(random) - rated) == 99
    assert all(pair["reason"] for pair in key if pair["part"] == "chosen")
    assert np.mean([grades[doc] for doc in random]) == pytest.approx(
        np.mean([grade for grade in grades.values() if grade is not None]), abs=0.25
    )

    refused = warehouse.judgments("queue", "--output", "queue.csv", "--size", 20)
    assert (refused.returncode, "queue.key.jsonl exists" in refused.stderr) == (2, True)
    warehouse.judgments("queue", "--output", "case.csv", "--size", 20)
    header, *lines = (folder / "case.csv").read_text().splitlines()
    assert (header, len(lines)) == ("query,docid,rating", 20)

    export = [{"query": p["query_text"], "docid": p["doc_id"], "Ann": 2, "Bo": ""} for p in sent]
    write_csv(folder / "export.csv", [*export, {"query": "other", "docid": "d", "Ann": 1}])
    back = warehouse.judgments(
        "queue", "--rated", "export.csv", "--anchor-set", "v11", "--output", "round.csv"
    )
    assert "Left out 1 rows" in back.stderr
    with (folder / "round.csv").open() as file:
        assert len(list(csv.DictReader(file))) == len(key)

    after = troubled.copy(folder / "after").warehouse
    after.run(
        "int_human_labels",
        **troubled.settings
        | {"human_grades": [troubled.settings["human_grades"], folder / "round.csv"]}
        | {"anchor_set": None},
    )
    gating = "select doc_id from judgments__int_human_labels where is_gating and source = 'clicks'"
    assert sorted(after.tuples(gating)) == sorted((doc,) for doc in random)
