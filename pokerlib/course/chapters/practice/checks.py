"""The checks of the exercises in notebook 13."""

from typing import Any

from pokerlib import holdem, table, trainer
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
def check_deals(answer: Any) -> str:
    if (deals := number(answer)) < 1:
        raise Wrong("A match needs at least one deal.")
    margin = 0.6 * (200 / float(deals)) ** 0.5
    if not close(margin, 0.15, 5e-4):
        raise Wrong(
            f"{float(deals):,.0f} deals would give about ±{margin:.3f}. "
            "The margin shrinks with the square root of the number of deals."
        )
    return "A margin a quarter as wide takes sixteen times the deals."


@exercise
def check_bot(bot: Any) -> str:
    state = table.new_hand([1000, 1000], [5, 10], seed=0)
    while state.to_act is None:
        state = table.apply(state, table.commands.deal(state) or "")
    attempt(bot, table.view(state, state.to_act))
    advice = {
        "always-calls": "It never folds, so you profit only by betting more with better hands.",
        "tight-passive": "It folds most hands to any bet. Are you taking those pots?",
    }
    scores = []
    for name, hint in advice.items():
        result = trainer.arena(bot, trainer.holdem_bot(name), deals=200, seed=13)
        if result.forfeits[0]:
            raise Wrong(f"Hands forfeited: {result.forfeits[0]}. {result.messages[0]}")
        scores.append(f"{figure(result.mean, 2, signed=True)} ± {result.margin:.2f} against {name}")
        if result.mean <= result.margin:
            raise Wrong(f"{scores[-1]}, in big blinds a hand, is not clear above zero. {hint}")
    return f"In big blinds a hand: {' and '.join(scores)}. Now try it against the thinker."
