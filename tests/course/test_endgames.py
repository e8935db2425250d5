"""Chapter 12's explorers and checks."""

from fractions import Fraction

import pytest

from pokerlib import holdem
from pokerlib.course.chapters import endgames


@pytest.fixture(scope="module")
def river():
    return holdem.solve_river(endgames.BOARD, ["random", "random"], target_share=0.001)


def test_the_charts_follow_the_stack():
    explorer = endgames.stack_charts({n: holdem.solve_push_fold(n) for n in (1, 3, 10, 20)})
    for stack, push, call, result in [
        (1, "100%", "100%", "wins 0.00"),
        (3, "78%", "92%", "wins 0.05"),
        (10, "58%", "37%", "loses 0.05"),
        (20, "40%", "22%", "loses 0.18"),
    ]:
        caption = explorer.set(stack=stack).caption
        assert f"{push}** of all" in caption
        assert f"with **{call}" in caption
        assert result in caption


def test_a_rule_holds_the_hands_that_the_readable_evaluator_says_it_should():
    worst = holdem.evaluate("Qh3h" + endgames.BOARD)
    board, rule = holdem.Cards(endgames.BOARD), endgames.at_least("Qh 3h")
    for hand in holdem.Range("Q2+, JJ+, AT, 62, 87").without(board):
        assert (hand in rule) == (holdem.evaluate([*hand, *board]) >= worst)
    assert len(endgames.at_least("4h3h")) == 1081


@pytest.mark.parametrize(
    ("bet", "bluffs", "moves", "chips"),
    [
        (200, 0, "AQ **folds** and KQ **folds**", "30.4"),
        (200, 8, "AQ **folds** and KQ **is torn**", "47.8"),
        (200, 16, "AQ **calls** and KQ **calls**", "21.7"),
        (50, Fraction(16, 3), "AQ **is torn** and KQ **calls**", "39.9"),
        (100, 6, "AQ **folds** and KQ **is torn**", "43.5"),
        (100, 8, "AQ **is torn** and KQ **calls**", "43.5"),
    ],
)
def test_the_bluff_counter(bet, bluffs, moves, chips):
    caption = endgames.bluff_counter().set(bet=bet, bluffs=bluffs).caption
    assert moves in caption
    assert f"**{chips}**" in caption


@pytest.mark.parametrize("bet", [50, 100, 200])
def test_the_best_count_of_bluffs_earns_the_solvers_value(bet):
    explorer = endgames.bluff_counter()
    captions = [explorer.set(bet=bet, bluffs=Fraction(i, 3)).caption for i in range(49)]
    ranges = [endgames.POLARISED, "AQ, KQ"]
    solved = holdem.solve_river(
        endgames.BOARD, ranges, bets=[bet / 100], raises=[], target_share=0.0005
    )
    best = max(float(caption.split("**")[-2]) for caption in captions)
    assert best == pytest.approx(solved.values[0], abs=0.1)


def test_the_map_shows_each_decision_with_its_rates(river):
    explorer = endgames.river_map(river)
    for _, name in explorer.controls["spot"].options:
        svg = explorer.set(spot=name).picture.svg
        assert all(f"{a}: {p:.0%}" in svg for a, p in river.spot(name).frequencies.items())


def test_the_full_river_bluffs_like_the_toy_game(river):
    shares = [row["bluffs"] for row in endgames.ratios(river)]
    assert shares == pytest.approx([1 / 4, 1 / 4, 1 / 3], abs=0.03)


def test_locks_at_both_ends():
    explorer = endgames.lock_explorer(46.93)
    for rule, chips, bluffs in [("any hand", 69.9, 0), ("two pair or better", 81.0, 1)]:
        reward, risk = (row["chips"] for row in explorer.set(rule=rule).data["values"])
        assert reward == pytest.approx(chips, abs=0.2)
        assert risk < 37
        checks = endgames.exploit(rule)[0].strategy["check"].weight("5h4h")
        assert 1 - checks == pytest.approx(bluffs, abs=0.01)


@pytest.mark.parametrize(
    ("check", "answer", "status", "words"),
    [
        (endgames.check_price, "40%", "right", "costs 4"),
        (endgames.check_price, 0.5, "wrong", "folding were free"),
        (endgames.check_price, 0.45, "wrong", "-0.50"),
        (endgames.check_bluffs, 12, "right", "3/7"),
        (endgames.check_bluffs, 48 / 7, "wrong", "share of all the bets"),
        (endgames.check_bluffs, 8, "wrong", "always folds"),
        (endgames.check_bluffs, 16, "wrong", "always calls"),
        (endgames.check_bluffs, -16, "wrong", "negative"),
        (endgames.check_blocker_bluff, "100/7", "right", "king"),
        (endgames.check_blocker_bluff, 14, "right", "king"),
        (endgames.check_blocker_bluff, 0, "wrong", "what 54 wins"),
        (endgames.check_blocker_bluff, 25, "wrong", "whole range"),
        (endgames.check_better_half, Fraction(1100, 23), "right", "12 times in 21"),
        (endgames.check_better_half, 48, "right", "12 times in 21"),
        (endgames.check_better_half, 52.2, "wrong", "player 2's value"),
        (endgames.check_better_half, 43.5, "wrong", "KQ does the calling"),
        (endgames.check_calling_range, endgames.at_least("6c3h"), "right", "52% of hands"),
        (endgames.check_calling_range, "QQ+", "wrong", "fold so often"),
        (endgames.check_calling_range, "random", "wrong", "call so often"),
        (endgames.check_calling_range, "random:0.5", "wrong", "which hands"),
    ],
)
def test_answers_get_their_message(check, answer, status, words):
    verdict = check(answer)
    assert verdict.status == status
    assert words in verdict.message


@pytest.mark.parametrize("name", [name for name in vars(endgames) if name.startswith("check_")])
def test_empty_and_ill_typed_answers(name):
    check = getattr(endgames, name)
    assert check(...).status == check("").status == "unanswered"
    for answer in ("banana", [1, 2], object()):
        verdict = check(answer)
        assert verdict.status == "wrong"
        assert "Error" not in verdict.message
