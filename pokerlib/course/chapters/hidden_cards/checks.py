"""The checks of the exercises in notebook 01."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import permutations, product
from typing import Any

from pokerlib import kuhn
from pokerlib.course.chapters.hidden_cards.plans import GAME, LETTERS, SPOTS, TURNS, in_words
from pokerlib.course.exercises import Wrong, close, diagnose, exercise, number, one_of, probability
from pokerlib.course.words import figure
from pokerlib.solvers import best_reply, expected_value, solve_exact

_NEAR = 0.004  # an answer this close to a number counts as that number


@exercise
def check_four_cards(answer: Any) -> str:
    """Exercise 1.1."""
    histories = [turn for turns in TURNS for turn in turns]
    turns = list(product(permutations("JQKA", 2), histories))
    sets = len({(deal[len(history.split()) % 2], history) for deal, history in turns})
    mistakes = {
        len(turns): "That counts turns. Those that differ only in the other card look alike.",
        sets // 2: "That is one player's share. Count both players.",
        len(GAME.infosets): "That is the count for three cards. The Ace adds some.",
    }
    if (given := number(answer)) != sets:
        otherwise = "A player knows their own card and the moves so far."
        raise Wrong(diagnose(given, mistakes, otherwise, _NEAR))
    return f"The {len(turns)} turns fall into {sets} sets, with {len(turns) // sets} in each."


@exercise
def check_entry(answer: Any) -> str:
    """Exercise 1.2."""
    rates = dict.fromkeys(GAME.infosets, 1) | {"p2 J bet": 0}
    value = expected_value(GAME, kuhn.from_bet_rates(rates))[0]
    mistakes = {
        6 * value: "That is the total over the six deals. What is it for one hand, on average?",
        -value: "That is what player 2 wins. Count from player 1's side.",
        0: "That would be so if every bet were called. Player 2's Jack folds.",
    }
    if not close(answer, value, _NEAR):
        otherwise = "List the six deals. A fold wins 1, and a call 2."
        raise Wrong(diagnose(answer, mistakes, otherwise, _NEAR))
    return f"The six deals add up to {figure(6 * value)}, or {figure(value)} of a chip a hand."


@exercise
def check_call_rate(answer: Any) -> str:
    """Exercise 1.5."""
    bets, calls, folds = 3, 2, 1
    tickets = bets + calls + folds
    mistakes = {
        Fraction(calls, tickets): "Either that is the rate of folding, or you divided by all six "
        "tickets. A ticket that bets the Queen never faces a bet.",
        Fraction(bets + calls, tickets): "A ticket that bets the Queen never gets to call.",
    }
    if not close(probability(answer), Fraction(calls, calls + folds), _NEAR):
        otherwise = "Which tickets check, and how many of those call?"
        raise Wrong(diagnose(answer, mistakes, otherwise, _NEAR))
    return f"Only {calls + folds} tickets get that far, and {calls} of them call."


@exercise
def check_hat_without_bluffs(hat: Any) -> str:
    """Exercise 1.3."""
    rates = _rates(hat, 0)
    if rates["p1 J"]:
        raise Wrong(f"That hat bets the Jack {figure(rates['p1 J'])} of the time. It must not.")
    return f"{_judge(rates, 0)} It never bets the King either, so a check gives nothing away."


@exercise
def check_hat_for_player_2(hat: Any) -> str:
    """Exercise 1.4."""
    rates = _rates(hat, 1)
    bluffs, calls = figure(rates["p2 J pass"]), figure(rates["p2 Q bet"])
    return (
        f"{_judge(rates, 1)} It bluffs {bluffs} of its Jacks and calls with {calls} of its Queens."
    )


def _rates(hat: Any, player: int) -> dict[str, Fraction]:
    """The bet rates of a hat of lettered plans: its tickets, or a weight for each letter."""
    if isinstance(hat, str):
        hat = [letter for letter in hat if letter not in ", "]
    if not isinstance(hat, Mapping | list | tuple) or not hat:
        raise Wrong("Give the tickets as a list of letters, or a dict from letter to chance.")
    free = [["p1 J", "p1 Q pass bet", "p1 K"], ["p2 J pass", "p2 Q bet"]][player]
    plans = dict(zip(LETTERS[player], product((0, 1), repeat=len(free)), strict=True))
    pairs = hat.items() if isinstance(hat, Mapping) else [(letter, 1) for letter in hat]
    tickets = [(plans[one_of(letter, plans)], number(weight)) for letter, weight in pairs]
    weights = [weight for _, weight in tickets]
    if min(weights) < 0 or not sum(weights):
        raise Wrong("No chance can be negative, and at least one must be above 0.")
    # The survivors agree elsewhere: the King bets or calls, and the other cards do not.
    rates = {spot: Fraction(spot[3] == "K") for spot in SPOTS[player]}
    for n, spot in enumerate(free):
        rates[spot] = sum(weight * plan[n] for plan, weight in tickets) / Fraction(sum(weights))
    return rates


def _judge(rates: Mapping[str, Fraction], player: int) -> str:
    reply = best_reply(GAME, kuhn.from_bet_rates(rates), 1 - player)
    due = solve_exact(GAME).value * (1 if player else -1)
    if reply.value - due > 0.001:
        plan = {spot: reply.strategy[spot]["bet"] for spot in SPOTS[1 - player]}
        plan[SPOTS[1 - player][-1]] = 1  # the King calls, even where no bet ever comes
        raise Wrong(
            f"Player {2 - player}'s best reply {in_words(plan)}. It averages "
            f"{figure(reply.value, signed=True)}, which is {figure(reply.value - due)} too much."
        )
    return f"No plan of player {2 - player} averages over {figure(reply.value, signed=True)}."
