"""Chapter 2's explorers and checks."""

import random
from fractions import Fraction as F

import pytest

import pokerlib as pl
from pokerlib import kuhn
from pokerlib.course.chapters import best_replies as chapter
from pokerlib.course.chapters.best_replies.checks import _player_2
from pokerlib.course.chapters.best_replies.figures import _bill
from pokerlib.course.words import figure
from pokerlib.solvers.values import move_values

GAME = kuhn.game()
OPPONENT = _player_2("1/2 1/4 1", "0 1/4 1")


@pytest.mark.parametrize(
    ("seen", "jack", "king", "words"),
    [
        (None, 0, 1, "48 deals, and the Jack is in 24 of them. **The chance of the Jack is 1/2."),
        (
            "bet",
            F(1, 2),
            1,
            "36 deals, and the Jack is in 12 of them. **The chance of the Jack is 1/3.",
        ),
        ("check", F(1, 2), 1, "Jack is 1."),
        ("bet", 0, 1, "Jack is 0."),
        ("bet", 1, 0, "Jack is 1."),
        ("bet", F(1, 24), F(1, 24), "Jack is 1/2."),
        ("bet", 0, 0, "never bets"),
        ("check", 1, 1, "never checks"),
    ],
)
def test_counting_deals_is_bayes_rule(seen, jack, king, words):
    assert words in chapter.counted_deals().set(seen=seen, jack=jack, king=king).caption


def test_the_deals_that_are_ruled_out_fade():
    assert chapter.counted_deals().set(seen="bet").picture.svg.count('opacity="0.15"') == 12


@pytest.mark.parametrize(
    ("chance", "bet", "verdict", "chips", "tie"),
    [
        (F(1, 3), 1, "So call.", F(-2, 3), F(1, 4)),
        (F(1, 4), 1, "It is a tie.", -1, F(1, 4)),
        (0, F(1, 2), "So fold.", -1, F(1, 6)),
        (1, 4, "So call.", 5, F(2, 5)),
    ],
)
def test_pot_odds(chance, bet, verdict, chips, tie):
    frame = chapter.pot_odds().set(chance=chance, bet=bet)
    assert verdict in frame.caption
    assert (frame.data["now"][0]["chips"], frame.data["tie"][0]["chance"]) == (chips, tie)


@pytest.mark.parametrize(
    ("held", "last", "first"),
    [("J", "Fold", "Bet"), ("Q", "Call", "Check"), ("K", "Call", "Check")],
)
def test_working_backwards_agrees_with_the_library(held, last, first):
    explorer, worth = chapter.backwards(OPPONENT), move_values(GAME, OPPONENT, 0)
    assert "still open" in explorer.set(held=held, step=0).caption
    assert explorer.set(step=1).caption.endswith(f"**So {last.lower()}.**")
    *sums, verdict = explorer.set(step=2).caption.split("\n")
    assert verdict == f"**So {first.lower()}.**"
    for i in (0, 1):
        assert sums[i].endswith(f"= {figure(3 * worth[f'p1 {held}', i], signed=True)}.")


def test_a_peek_splits_the_information_set():
    explorer = chapter.backwards(OPPONENT, may_peek=True)
    assert "dasharray" in explorer.frame.picture.svg
    frame = explorer.set(peek=True)
    jack, king = frame.caption.split("\n")
    assert jack.endswith("**So call.**")
    assert king.endswith("**So fold.**")
    assert "dasharray" not in frame.picture.svg


def test_a_bet_that_never_comes_is_said_not_to():
    explorer = chapter.backwards(kuhn.equilibrium(0), may_peek=True)
    assert "never bet" in explorer.set(held="K", step=1, peek=True).caption


def test_the_bill_adds_up_to_the_price():
    rng, value = random.Random(0), pl.solve_exact(GAME).value
    for _ in range(150):
        steps = rng.choice([1, 3, 12])
        strategy = kuhn.from_bet_rates({n: F(rng.randint(0, steps), steps) for n in GAME.infosets})
        for seat, allowed in enumerate([-value, value]):
            costs = [cost for _, cost in _bill(strategy, seat)]
            assert all(cost > 0 for cost in costs)
            assert sum(costs) == pl.best_reply(GAME, strategy, 1 - seat).value - allowed


def test_each_of_the_twelve_sliders_shows_the_true_gain_at_both_ends():
    explorer = chapter.leak_finder()
    sound = {name: row["bet"] for name, row in kuhn.equilibrium(F(1, 6)).items()}
    assert set(explorer.controls) == set(sound)
    for name in sound:
        for end in (0, 1):
            rates = sound | {name: end}
            gain = pl.best_reply_gain(GAME, kuhn.from_bet_rates(rates))
            assert (f"**{gain}**" if gain else "No leaks") in explorer.set(**rates).caption


def test_presets_and_named_leaks():
    explorer = chapter.leak_finder()
    assert "**11/12**" in explorer.press("Coin flips").caption
    assert "A gift: you fold with the King" in explorer.frame.picture.svg
    assert "its Queen calls" in explorer.press("Always bet or call").picture.svg
    assert "You fold too often: its Jack bluffs" in explorer.press("Honest").picture.svg
    assert "bets the King, so that card's calling rate of 1 never" in explorer.frame.caption


def plan(jack, queen, king):
    return {"J": jack, "Q": queen, "K": king}


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        (chapter.check_jack_chance, "40%"),
        (chapter.check_pot_odds, 0.286),
        (chapter.check_plan, plan("Check-Fold", "check-fold", "bet")),
        (chapter.check_price, "1/6"),
        (chapter.check_price, 0.17),
        (chapter.check_pot_odds, "29%"),
        (chapter.check_impostor, {"p2 J pass": 0.083}),
        (chapter.check_impostor, {"p2 Q pass": "1/6"}),
    ],
)
def test_right_answers(check, answer):
    assert check(answer).status == "right"


@pytest.mark.parametrize(
    ("check", "answer", "words"),
    [
        (chapter.check_jack_chance, 0.2, "how often a Jack bets"),
        (chapter.check_jack_chance, 0.5, "before they acted"),
        (chapter.check_jack_chance, 2 / 3, "Jacks for each King"),
        (chapter.check_jack_chance, 40, "between 0 and 1"),
        (chapter.check_pot_odds, 0.4, "own call"),
        (chapter.check_pot_odds, 0.5, "better than folding, by 3.00"),
        (chapter.check_pot_odds, 0.25, "worse than folding, by 0.50"),
        (chapter.check_plan, plan("bet", "check-fold", "bet"), "beats bet by 5/8"),
        (chapter.check_plan, plan("check-fold", "bet", "bet"), "beats bet by 1/4"),
        (chapter.check_plan, plan("check-fold", "check-call", "bet"), "check-call by 1/8"),
        (chapter.check_plan, plan("check-fold", "check-fold", "check-call"), "check-call by 1/4"),
        (chapter.check_plan, plan("fold", "bet", "bet"), "not an option"),
        (chapter.check_price, 1 / 9, "what a best reply wins"),
        (chapter.check_price, 1 / 18, "sign"),
        (chapter.check_impostor, {}, "Tune one rate"),
        (chapter.check_impostor, {"p3 J": 1}, "not an option"),
        (chapter.check_impostor, {n: r["bet"] for n, r in kuhn.equilibrium(0).items()}, "too good"),
    ],
)
def test_wrong_answers_are_explained(check, answer, words):
    verdict = check(answer)
    assert verdict.status == "wrong"
    assert words in verdict.message


@pytest.mark.parametrize("name", [name for name in dir(chapter) if name.startswith("check_")])
def test_empty_and_ill_typed_answers_get_a_message(name):
    check = getattr(chapter, name)
    assert [check(empty).status for empty in (..., None, "")] == ["unanswered"] * 3
    for odd in ("banana", [1, 2], object()):
        assert check(odd).status == "wrong"
        assert "Error" not in check(odd).message
