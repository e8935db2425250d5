"""The checks of the exercises in notebook 13."""

from collections.abc import Sequence
from functools import reduce
from statistics import fmean
from typing import Any

from pokerlib import holdem, table, trainer
from pokerlib.course.chapters.practice.simulated import first_guesses
from pokerlib.course.exercises import Wrong, attempt, close, diagnose, exercise, number
from pokerlib.course.words import figure
from pokerlib.trainer.quiz import STEP_UP


@exercise
def check_step(answer: Any) -> str:
    if (down := number(answer)) <= 0:
        raise Wrong("Give the size of the step down, as a positive number.")
    rate = float(down) / (STEP_UP + float(down))
    if not close(rate, 0.9, 5e-4):
        raise Wrong(
            f"That step balances at {rate:.1%} right. How many right answers pay for a miss?"
        )
    return "Nine steps up pay for one step down, so the level rests at nine right in ten."


@exercise
def check_fold_cost(answer: Any) -> str:
    pot, bet, share = 100, 50, 0.4
    slips = {
        0: "A fold puts in no more chips, but its cost is measured against the best action.",
        share * (pot + 2 * bet): "That is your share of the final pot. You must pay to get it.",
        share * (pot + bet) - bet: "The pot that you can win includes your own call.",
        share * (pot + bet): "That counts what a call wins, but not what it loses the other times.",
    }
    cost = holdem.call_value(pot + bet, bet, share)
    if close(answer, cost, 0.05):
        return f"A call averages {cost:g} chips and a fold 0, whatever the river would have been."
    if close(answer, -cost, 0.05):
        raise Wrong("The size is right. A cost is the best value less yours, so never negative.")
    usual = "Work out what a call is worth on average, and compare it with a fold's 0."
    raise Wrong(diagnose(answer, slips, usual))


@exercise
def check_correction(correct: Any) -> str:
    pairs = first_guesses()
    mended = [float(number(attempt(correct, guess))) for guess, _ in pairs]
    if max(mended) > 2:
        raise Wrong("Guesses come as numbers from 0 to 1. Return yours on the same scale.")
    miss = fmean(abs(new - truth) for new, (_, truth) in zip(mended, pairs, strict=True))
    verdict = f"The guesses now miss by {100 * miss:.1f} points on average."
    if miss >= 0.04:
        raise Wrong(f"{verdict} Get that under 4. Where does the curve bend?")
    return f"{verdict} Most of what is left is noise, which no correction can remove."


def _after(actions: Sequence[str]) -> table.State:
    """The view of the player to act, who holds a seven and a two."""
    state = table.new_hand([1000, 1000], [5, 10], seed=0)
    state = reduce(table.apply, ["d dh p1 7c2d", "d dh p2 7h2s", *actions], state)
    return table.view(state, state.to_act)


def _beats(bot: Any, name: str) -> str:
    """The bot's score against one opponent, if that is clear of zero."""
    advice = {
        "always-calls": "It never folds, so you profit only by betting more with better hands.",
        "tight-passive": "It folds most hands to any bet. Are you taking those pots?",
    }
    result = trainer.arena(bot, trainer.holdem_bot(name), deals=200, seed=13)
    if result.forfeits[0]:
        raise Wrong(f"Hands forfeited: {result.forfeits[0]}. {result.messages[0]}")
    score = f"{figure(result.mean, 2, signed=True)} ± {result.margin:.2f} against {name}"
    if result.mean <= result.margin:
        raise Wrong(f"{score}, in big blinds a hand, is not clear above zero. {advice[name]}")
    return score


@exercise
def check_bluffer(bot: Any) -> str:
    words = attempt(bot, _after(["p2 cc", "p1 cc", "d db KsTd5h"]))
    if not str(words).lower().startswith(("bet", "raise", "all")):
        raise Wrong(f"First to act on the flop with nothing, your bot says {words!r:.40}. Bluff!")
    return f"It bluffs, and wins {_beats(bot, 'always-calls')}, in big blinds a hand."


@exercise
def check_bot(bot: Any) -> str:
    attempt(bot, _after([]))
    scores = [_beats(bot, name) for name in ("always-calls", "tight-passive")]
    return f"In big blinds a hand: {' and '.join(scores)}. Now try it against the thinker."
