"""Chapter 1: what its explorers show, and what its checks say."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from pokerlib import best_reply, kuhn
from pokerlib.course import Explorer
from pokerlib.course.chapters import hidden_cards
from tests.notebooks.running import run

# Kuhn's reduced matrix, in chips over the six deals. Columns W to Z.
SMALL = {
    "A": (0, 0, -1, -1),
    "B": (0, 1, -2, -1),
    "C": (-1, -1, 1, 1),
    "D": (-1, 0, 0, 1),
    "E": (1, -2, 0, -3),
    "F": (1, -1, -1, -3),
    "G": (0, -3, 2, -1),
    "H": (0, -2, 1, -1),
}
CHECKS = [check for name, check in vars(hidden_cards).items() if name.startswith("check_")]


@pytest.fixture
def explorer():
    """Finds the notebook's explorer by one of its controls, and puts them all back afterwards."""
    found = [shown for shown in run("01_hidden_cards").shown if isinstance(shown, Explorer)]
    starts = [{name: c.value for name, c in each.controls.items()} for each in found]
    yield lambda control: next(each for each in found if control in each.controls)
    for each, start in zip(found, starts, strict=True):
        each.set(**start)


@pytest.mark.parametrize(
    ("first", "second", "value", "links"),
    [
        (False, False, "0", 0),
        (True, False, "+1/9", 6),
        (False, True, "−1/9", 6),
        (True, True, "−1/18", 12),
    ],
)
def test_hiding_a_card_merges_the_other_players_turns(explorer, first, second, value, links):
    frame = explorer("first").set(first=first, second=second)
    assert f"**{value}**" in frame.caption
    assert frame.picture.svg.count("stroke-dasharray") == links
    assert ("Player 2 cannot see the other card, and has 6" in frame.caption) == first


@pytest.mark.parametrize(
    ("step", "size", "reason"),
    [
        (1, "27 by 64", "a copy"),
        (2, "12 by 64", "left calls with the Jack, or folds the King."),
        (3, "12 by 4", "Jack, or folds the King, or checks the King, or bets the Queen."),
        (4, "8 by 4", "left bets the Queen."),
    ],
)
def test_each_step_says_what_it_strikes_out(explorer, step, size, reason):
    caption = explorer("step").set(step=step).caption
    assert f"**{size}**" in caption
    assert reason in caption


def test_the_matrix_starts_whole_and_ends_as_the_small_table(explorer):
    assert explorer("step").set(step=0).picture.svg.count("h1v1h-1z") == 64 * 64
    table = next(repr(s) for s in run("01_hidden_cards").shown if "Columns W to Z" in repr(s))
    for letter, row in SMALL.items():
        assert f"{letter}: {', '.join(map(str, row))}." in table


def test_every_plans_floor_is_what_a_best_reply_on_the_tree_leaves_it(explorer):
    floors = []
    for jack, queen, king in product([(0, 0), (0, 1), (1, 0)], repeat=3):
        frame = explorer("jack").set(jack=jack, queen=queen, king=king)
        spots = [f"p1 {card}{turn}" for card in "JQK" for turn in ("", " pass bet")]
        plan = kuhn.from_bet_rates(dict(zip(spots, jack + queen + king, strict=True)))
        floors.append(-best_reply(kuhn.game(), plan, 1).value)
        assert f"**−{-floors[-1]}**" in frame.caption
        assert ("No fixed plan does better" in frame.caption) == (floors[-1] == Fraction(-1, 6))
        marked = [bar["chips"] for bar in frame.data["row"] if bar["kind"] == "Best replies"]
        assert set(marked) == {float(floors[-1])}
    assert max(floors) == Fraction(-1, 6)


@pytest.mark.parametrize(
    ("share", "floor", "verdict"),
    [
        (0, "−1/6", "no better"),
        (Fraction(1, 6), "−1/9", "not the peak"),
        (Fraction(1, 3), "−1/18", "This is the peak"),
        (1, "−1/2", "no better"),
    ],
)
def test_mixing_two_plans_peaks_at_the_value(explorer, share, floor, verdict):
    caption = explorer("share").set(share=share).caption
    assert f"**{floor}**" in caption
    assert verdict in caption


def test_the_reply_to_each_habit_is_named(explorer):
    honest = explorer("jack").set(jack=(0, 0), queen=(0, 0), king=(1, 0)).caption
    assert "bets with the Jack or the King, and calls with the King." in honest
    assert "calls with the Queen or the King." in explorer("jack").set(jack=(1, 0)).caption


def test_a_hat_passes_exactly_when_the_small_table_says_it_is_safe():
    for hat in combinations_with_replacement("ABCD", 3):
        floor = min(sum(SMALL[row][j] for row in hat) for j in range(4))
        assert bool(hidden_cards.check_hat_without_bluffs(hat)) == (floor == -1)
    for hat in combinations_with_replacement("WXYZ", 3):
        ceiling = max(sum(row["WXYZ".index(c)] for c in hat) for row in SMALL.values())
        assert bool(hidden_cards.check_hat_for_player_2(hat)) == (ceiling == -1)


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        (hidden_cards.check_four_cards, "16"),
        (hidden_cards.check_entry, -0.33),
        (hidden_cards.check_call_rate, "67%"),
        (hidden_cards.check_hat_without_bluffs, "a, c, a"),
        (hidden_cards.check_hat_without_bluffs, {"A": 0.667, "C": 0.333}),
        (hidden_cards.check_hat_for_player_2, {"W": 4, "X": 2, "Y": 2, "Z": 1}),
    ],
)
def test_any_form_of_a_right_answer_passes(check, answer):
    assert check(answer)


@pytest.mark.parametrize(
    ("check", "answer", "message"),
    [
        (hidden_cards.check_four_cards, 48, "counts turns"),
        (hidden_cards.check_four_cards, 8, "both players"),
        (hidden_cards.check_four_cards, 12, "three cards"),
        (hidden_cards.check_entry, -2, "total over the six deals"),
        (hidden_cards.check_entry, "1/3", "what player 2 wins"),
        (hidden_cards.check_entry, 0, "Jack folds"),
        (hidden_cards.check_call_rate, 1 / 3, "all six"),
        (hidden_cards.check_call_rate, "5/6", "never gets to call"),
        (hidden_cards.check_hat_without_bluffs, "DDF", "bets the Jack 1/3"),
        (hidden_cards.check_hat_without_bluffs, "A", "1/9 too much"),
        (hidden_cards.check_hat_without_bluffs, "AC", "and calls with the King."),
        (hidden_cards.check_hat_for_player_2, "WZ", "best reply never bets"),
        (hidden_cards.check_hat_for_player_2, "W", "bets with the Jack"),
        (hidden_cards.check_hat_for_player_2, "AAC", "not an option"),
        (hidden_cards.check_hat_for_player_2, {"W": 2, "Z": -1}, "negative"),
        (hidden_cards.check_hat_for_player_2, {"W": 0}, "above 0"),
    ],
)
def test_a_typical_mistake_is_explained(check, answer, message):
    verdict = check(answer)
    assert verdict.status == "wrong"
    assert message in verdict.message


@pytest.mark.parametrize("check", CHECKS)
def test_empty_and_ill_typed_answers_get_a_plain_message(check):
    assert [check(empty).status for empty in (..., None, "", [...])] == ["unanswered"] * 4
    for answer in ([], "many", print, [[1]], float("nan")):
        verdict = check(answer)
        assert verdict.status == "wrong"
        assert "Error" not in verdict.message
