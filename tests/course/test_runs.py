"""Chapter 07: its explorers, run on the notebook's own code, and its checks."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import inf, prod

import numpy as np
import pytest

import pokerlib as pl
from pokerlib import article, kuhn
from pokerlib.course.chapters import runs
from pokerlib.games.tree import Terminal
from pokerlib.solvers.regret import RULES, Rule
from pokerlib.solvers.sampling import Sampled
from tests.notebooks.running import cells, execute


@pytest.fixture(scope="module")
def lesson():
    """The notebook's set-up and its race, without its two hundred long runs."""
    names, wanted = {}, ("# Set-up", "def endings", "def lane", "def results")
    for cell in cells("07_why_your_run_differs"):
        if cell.cell_type == "code" and cell.source.startswith(wanted):
            execute(cell.source, names)
    return names


def test_the_dots_and_the_articles_rank():
    crowd = defaultdict(list)
    for run in pl.solve_many(kuhn.game(), iterations=[100, 1000], seeds=200):
        crowd[run.iterations].append(article.measure(run.iterations, run.strategy))
    theirs = {row.iterations: row for row in article.run(kuhn.Learner(article.SEED), (100, 1000))}
    explorer = runs.landing(crowd, theirs)
    assert "**0.779**" in explorer.frame.caption
    assert (len(explorer.frame.data["runs"]), explorer.frame.data["article"]) == (200, [])
    frame = explorer.set(shown=True)
    assert "**42 of the 200**" in frame.caption
    published = article.published()["rows"][0]
    assert frame.data["article"][0]["gain"] == pytest.approx(published.gain, abs=5e-5)
    assert "**0.042**" in explorer.set(iterations=100).caption


def test_an_interval_matches_the_standard_error_of_a_mean():
    middle, low, _, high = runs.interval(np.mean, [0, 1] * 200).replace("(", "")[:-1].split()
    assert middle == "0.500"
    assert [float(low), float(high)] == pytest.approx([0.451, 0.549], abs=0.01)


@pytest.mark.parametrize(
    ("cards", "unit", "target", "winner"),
    [
        (3, "iterations", 0.001, "pcfr+"),
        (3, "endings", 0.001, "pcfr+"),
        (13, "iterations", 0.001, "pcfr+"),
        (13, "endings", 0.001, "pcfr+"),
        (13, "endings", 0.2, "external"),
    ],
)
def test_the_winner_of_the_race(lesson, cards, unit, target, winner):
    frame = runs.race(lesson["lanes"]).set(cards=cards, unit=unit, target=target)
    assert f"**{winner}**" in frame.caption
    assert len(frame.data["places"]) == 7


def test_the_samplers_lead_early_on_the_big_deck_and_never_finish_finely(lesson):
    explorer = runs.race(lesson["lanes"])
    first, second, *_ = explorer.set(cards=13, unit="endings", target=0.2).data["places"]
    assert (first["name"], second["name"]) == ("external", "chance")
    assert second["work"] < 3 * 1560
    last = [place["words"] for place in explorer.set(target=0.001).data["places"][-2:]]
    assert last == ["chance: over 30,000", "external: over 30,000"]


@pytest.mark.parametrize("method", ["chance", "external"])
def test_the_cost_is_the_most_endings_that_a_sampler_visits(lesson, monkeypatch, method):
    visits, walk = Counter(), Sampled._walk

    def counted(self, node, *rest):
        visits[self.iterations] += isinstance(node, Terminal)
        return walk(self, node, *rest)

    monkeypatch.setattr(Sampled, "_walk", counted)
    pl.solve(kuhn.game(), method, iterations=100, seed=0)
    assert max(visits.values()) == lesson["cost"](kuhn.game(), method)


@pytest.mark.parametrize(("hands", "by"), [(1, 0), (2, 0), (5, 0), (5, 2), (5, 2.5)])
def test_the_chance_of_leading_by_counting(lesson, hands, by):
    chances = lesson["one_hand"]
    behind = [match for match in product(chances, repeat=hands) if sum(match) < -by]
    counted = sum(prod(chances[chips] for chips in match) for match in behind)
    assert runs.lead_chance(chances, hands, by) == pytest.approx(float(counted))


def test_running_scores(lesson):
    explorer = runs.scores(lesson["one_hand"])
    short = explorer.set(hands=20)
    leads = sum(row["chips"] > 0 for row in short.data["paths"] if row["hand"] == 20)
    assert f"**{leads} of these 20**" in short.caption
    assert "54.3%" in short.caption
    assert explorer.press("Deal new matches").data["paths"] != short.data["paths"]
    assert explorer.set(hands=2000).data["band"][-1]["low"] == pytest.approx(0, abs=0.1)
    long = explorer.set(hands=10_000)
    assert "+555.6 chips, give or take 249**, and leads in **20 of" in long.caption
    assert "99.999%" in long.caption


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        (runs.check_budget, "2,000,000"),
        (runs.check_budget, 1.9e6),
        (runs.check_discount, (8, "-3")),
        (runs.check_rule, Rule(1, 1, 2)),
        (runs.check_rule, [1, Fraction(1), "3"]),
        (runs.check_hands_needed, lambda edge, spread: round(4 * spread**2 / edge**2)),
    ],
)
def test_right_answers(check, answer):
    assert check(answer)


@pytest.mark.parametrize(
    ("check", "answer", "message"),
    [
        (runs.check_budget, 450_000, "four times as much"),
        (runs.check_budget, 0, "still above"),
        (runs.check_budget, 10_000_000, "about 0.00044"),
        (runs.check_discount, [9, -6], "what cfr would"),
        (runs.check_discount, [9, 0], "what cfr+ would"),
        (runs.check_discount, [7.2, -4.8], "what lcfr would"),
        (runs.check_discount, [8.222, -4], "Add first"),
        (runs.check_discount, [8, -5.333], "negative total"),
        (runs.check_discount, [4.5, -3], "positive total"),
        (runs.check_rule, RULES["lcfr"], "0.00218, against 0.00218"),
        (runs.check_rule, RULES["pcfr+"], "Leave it off"),
        (runs.check_rule, RULES["cfr+"], "0.00239, against 0.00218"),
        (runs.check_rule, Rule(-inf, inf, 0), "Change one setting"),
        (runs.check_rule, Rule(1, 1, inf), "from −20 to 20"),
        (runs.check_rule, Rule(21, 0, 2), "from −20 to 20"),
        (runs.check_rule, Rule(-20, 20, -20), "Change one setting"),
        (runs.check_hands_needed, lambda edge, spread: 1.96 * spread / edge, "square that"),
        (runs.check_hands_needed, lambda edge, spread: (spread / edge) ** 2, "one standard"),
        (runs.check_hands_needed, lambda edge, spread: 1.96 * (spread / edge) ** 2, "squared too"),
        (runs.check_hands_needed, lambda edge, spread: 100, "margin of 0.588"),
        (runs.check_hands_needed, lambda edge, spread: 0, "above 0"),
    ],
)
def test_wrong_answers_are_explained(check, answer, message):
    verdict = check(answer)
    assert verdict.status == "wrong"
    assert message in verdict.message


@pytest.mark.parametrize(
    "check", [runs.check_budget, runs.check_discount, runs.check_rule, runs.check_hands_needed]
)
def test_empty_and_ill_typed_answers(check):
    assert [check(empty).status for empty in (..., None, "")] == ["unanswered"] * 3
    assert {check(odd).status for odd in ("many", {}, ["a", "b"], float("nan"))} == {"wrong"}
