"""Team-draft interleaving, as the search service calls it."""

import json
import random
import subprocess
import sys
from collections import Counter

from scipy import stats

from click_judgments.interleaving import interleave
from harness import ROOT

VECTORS = json.loads((ROOT / "docs/interleaving_vectors.json").read_text(encoding="utf-8"))


def test_the_published_vectors():
    for case in VECTORS:
        assert [result._asdict() for result in interleave(**case["arguments"])] == case["shown"]


def test_needs_only_the_standard_library():
    file = ROOT / "scripts/click_judgments/interleaving.py"
    subprocess.run([sys.executable, "-S", "-I", file], check=True)


def test_each_team_keeps_its_order_and_gets_its_half():
    chance = random.Random(25)
    for session in range(300):
        lists = {team: chance.sample("abcdefghij", chance.randrange(9)) for team in ("old", "new")}
        page = interleave(*lists.values(), str(session), "tent", teams=("old", "new"))
        assert page == interleave(*lists.values(), str(session), "tent", teams=("old", "new"))
        assert len({r.doc_id for r in page}) == len(page) == max(map(len, lists.values()))
        for place, result in enumerate(page):
            above = [r.doc_id for r in page[:place]]
            if result.team:
                assert result.doc_id == next(d for d in lists[result.team] if d not in above)
            picks = Counter(r.team for r in page[: place + 1])
            assert abs(picks["old"] - picks["new"]) <= 1


def test_what_both_have_there_has_no_team():
    assert [r.team is None for r in interleave("abcd", "acbd", "s", "q")] == [
        True,
        False,
        False,
        True,
    ]


def test_every_place_goes_to_either_team_equally_often():
    pages = [interleave("abcd", "wxyz", f"s{n}", "tent") for n in range(2000)]
    for place in range(4):
        first = sum(page[place].team == "control" for page in pages)
        assert stats.binomtest(first, len(pages)).pvalue > 0.001
