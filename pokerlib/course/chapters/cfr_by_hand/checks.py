"""The checks of the exercises in notebook 06.

Several wrong versions of CFR still converge on Kuhn poker, so a check looks at single updates.
It names a mistake by making that mistake itself and getting the reader's numbers.
"""

import math
import reprlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction
from itertools import permutations
from numbers import Real
from operator import mul
from typing import Any

from pokerlib import kuhn
from pokerlib.course.chapters.cfr_by_hand.recipes import (
    FLIPPED,
    FLIPPED_FOR_2,
    GAME,
    IN_REGRETS,
    IN_TALLIES,
    MISTAKES,
    Recipe,
    Table,
    as_strategy,
    in_proportion,
    turn_at,
    worth,
)
from pokerlib.course.exercises import Wrong, attempt, close, exercise, probability
from pokerlib.course.words import figure
from pokerlib.games.tree import Number
from pokerlib.solvers import best_reply_gain, expected_value

RACE, TARGET = 100, 0.025  # the open exercise: iterations, and the gain to get under


def _named(mistake: str) -> str:
    return f"**{mistake}.** {MISTAKES[mistake][1]}"


def _numbers(row: Any, length: int) -> list[float]:
    """A list, tuple or array of the reader's, or a mapping from Kuhn's two actions."""
    if isinstance(row, Mapping) and set(row) == set(kuhn.ACTIONS):
        row = [row[action] for action in kuhn.ACTIONS]
    listed = list(row) if hasattr(row, "__iter__") and not isinstance(row, Mapping | set) else []
    if len(listed) != length or not all(isinstance(x, Real) and math.isfinite(x) for x in listed):
        raise Wrong(
            f"Give a list of {length} numbers here, one for each action, not {reprlib.repr(row)}."
        )
    return [float(x) for x in listed]


def _same(ours: Sequence[Number], theirs: Sequence[Number]) -> bool:
    return all(abs(a - b) < 1e-6 for a, b in zip(ours, theirs, strict=True))


def _compare(
    function: Any,
    cases: Sequence[dict[str, Any]],
    right: Callable[..., list[Number]],
    slips: Mapping[str, Callable[..., list[Number]]],
    advice: str,
) -> None:
    """Try `function` on each case. If it is not `right`, say which of `slips` it is, or advise."""
    trials = [
        (case, _numbers(attempt(function, *deepcopy(case).values()), len(right(**case))))
        for case in cases
    ]
    for case, got in trials:
        if not _same(got, right(**case)):
            fits = (s for s, slip in slips.items() if all(_same(g, slip(**c)) for c, g in trials))
            given = ", ".join(f"{key}={value}" for key, value in case.items() if key != "mixes")
            shown = ", ".join(f"{x + 0:.4g}" for x in got)
            raise Wrong(f"{next(fits, advice)}\nWith {given}, yours gives [{shown}].")


@exercise
def check_prediction(answer: Any) -> str:
    """How often player 1 bets the Jack after one iteration."""
    rate, start = probability(answer), in_proportion({name: [0, 0] for name in GAME.infosets})
    check, bet = (Fraction(worth(child, start)) for child in turn_at("JQ").children)
    if close(rate, Recipe(current=True).answer(1)["p1 J"][1]):
        return (
            f"Against coin flips a bet averages {figure(bet)} and a check {figure(check)}. Only "
            "the bet has positive regret, so it gets everything. CFR's first lesson is to bluff."
        )
    if close(rate, 0):
        raise Wrong(
            "The Jack loses every showdown, but this opponent folds half the time, even with the "
            "King. Work out what a bet averages, and then a check."
        )
    if close(rate, Recipe().answer(1)["p1 J"][1]):
        raise Wrong("The mix stays even only if the two actions are worth the same. Are they?")
    if close(rate, Fraction(1, 3), 0.005):
        raise Wrong("That rate belongs to an equilibrium. So far CFR has only met coin flips.")
    raise Wrong(
        "Compare each action with the coin flip between them. How many of the two can beat it? "
        "Regret matching ignores any that do not."
    )


@exercise
def check_next_mix(function: Any) -> str:
    """Regret matching."""
    rows = [[3, 1], [2, -1], [-0.5, 0.25], [1, -4, 3], [0, 0], [-1, -3], [0, -2, 0]]
    slips: dict[str, Callable[..., list[Number]]] = {
        "**Negative regrets counted as positive.** They should count for nothing.": (
            lambda regrets: kuhn.regret_matching([abs(r) for r in regrets])
        ),
        "**Not probabilities yet.** A mix must add up to 1.": (
            lambda regrets: [max(r, 0) for r in regrets]
        ),
    }
    advice = "Share out the positive regrets, or play every action evenly if there are none."
    _compare(function, [{"regrets": row} for row in rows], kuhn.regret_matching, slips, advice)
    return "It follows the positive regrets, and plays evenly when there are none."


@exercise
def check_action_values(function: Any) -> str:
    """What each action is worth to the player who acts."""
    mixes = {name: [1 - i / 16, i / 16] for i, name in enumerate(GAME.infosets, 2)}
    cases = [
        {"cards": cards, "history": history, "mixes": mixes}
        for cards in permutations(kuhn.CARDS, 2)
        for history in [("bet",), (), ("pass",), ("pass", "bet")]
    ]

    def values(*signs: int) -> Callable[..., list[Number]]:
        return lambda cards, history, mixes: [
            signs[len(history) % 2] * worth(child, mixes)
            for child in turn_at(cards, history).children
        ]

    slips = {_named(m): values(*MISTAKES[m][0].signs) for m in (FLIPPED, FLIPPED_FOR_2)}
    slips["**A flipped sign for player 1.** Only one of the seats needs turning."] = values(-1, -1)
    advice = "Give what the hand is worth after a pass, then after a bet, each taken for sure."
    _compare(function, cases, values(*Recipe().signs), slips, advice)
    return f"All {len(cases)} turns are valued in the chips of the player who acts."


_TURNS: list[dict[str, Any]] = [
    {"values": [-1, 2], "mix": [0.75, 0.25], "mine": 0.5, "theirs": 0.125},
    {"values": [1, -2], "mix": [0.4, 0.6], "mine": 0, "theirs": 0.1},
    {"values": [0.5, -1], "mix": [0, 1], "mine": 1, "theirs": 0},
    {"values": [-1, 1.5], "mix": [1, 0], "mine": 0.2, "theirs": 0.05},
]


def _sixth(update: Callable[..., list[Number]]) -> Callable[..., list[Number]]:
    return lambda **turn: [amount / 6 for amount in update(**turn)]


@exercise
def check_regret_update(function: Any) -> str:
    """What one turn adds to the regrets."""

    def mixed(values: list[float], mix: list[float]) -> Number:
        return sum(map(mul, values, mix))

    def update(recipe: Recipe, usual: Callable[..., Number] = mixed) -> Any:
        return lambda values, mix, mine, theirs: [
            recipe.signs[0] * recipe.regret_weight(mine, theirs) * (value - usual(values, mix))
            for value in values
        ]

    slips = {_named(m): update(MISTAKES[m][0]) for m in (*IN_REGRETS, FLIPPED)}
    baselines: dict[str, Callable[..., Number]] = {
        "nothing": lambda values, mix: 0,
        "the best action": lambda values, mix: max(values),
        "an even mix": lambda values, mix: sum(values) / len(values),
    }
    for name, usual in baselines.items():
        message = f"**Compared with {name}.** Regret compares an action with the mix in use."
        slips[message] = update(Recipe(), usual)
    right = update(Recipe())
    slips["**The deal counted twice.** Its 1/6 is already part of theirs."] = _sixth(right)
    slips["**Negative regrets dropped.** Keep them: only the next mix ignores them."] = (
        lambda **turn: [max(regret, 0) for regret in right(**turn)]
    )
    advice = "Take each action's value, less the value of the mix, and weight it by one reach."
    _compare(function, _TURNS, right, slips, advice)
    return "Each action is compared with the mix, and weighted by the others' reach alone."


@exercise
def check_tally_update(function: Any) -> str:
    """What one turn adds to the tally behind the average strategy."""

    def update(recipe: Recipe) -> Any:
        return lambda mix, mine, theirs: [recipe.tally_weight(mine, theirs) * p for p in mix]

    cases = [{key: turn[key] for key in ("mix", "mine", "theirs")} for turn in _TURNS]
    slips = {_named(m): update(MISTAKES[m][0]) for m in IN_TALLIES}
    right = update(Recipe())
    with suppress(Wrong):
        _compare(function, cases, _sixth(right), {}, "")
        return "You have counted the deal's 1/6 too. It cancels when the tally is scaled."
    _compare(function, cases, right, slips, "Weight each probability by one reach.")
    return "A mix counts as far as the player's own choices lead to it."


def _solved(function: Any, iterations: int) -> Table:
    answer = attempt(function, iterations)
    if not isinstance(answer, Mapping) or set(answer) != set(GAME.infosets):
        raise Wrong("Return a dictionary with a mix for each of the names in game.infosets.")
    mixes = {name: _numbers(answer[name], 2) for name in GAME.infosets}
    for name, mix in mixes.items():
        if min(mix) < 0 or not _same([sum(mix)], [1]):
            raise Wrong(f"The row for {name!r} is not a mix: it needs two shares that add up to 1.")
    return mixes


def _differences(ours: Table, theirs: Table) -> list[str]:
    return [name for name in ours if not _same(ours[name], theirs[name])]


@exercise
def check_solver(function: Any) -> str:
    """The whole of CFR: its first iterations one by one, and then a long run."""
    runs = {iterations: _solved(function, iterations) for iterations in (1, 2, 3, 4, 10)}
    for iterations, mixes in runs.items():
        if differing := _differences(mixes, Recipe().answer(iterations)):
            fitting = [
                _named(mistake)
                for mistake, (recipe, _) in MISTAKES.items()
                if not any(_differences(got, recipe.answer(n)) for n, got in runs.items())
            ]
            if fitting:  # on Kuhn poker, two mistakes can give the same strategies
                raise Wrong("\nOr else, with the same result: ".join(fitting))
            raise Wrong(
                f"After iteration {iterations}, yours bets or calls at {differing[0]!r} with "
                f"probability {mixes[differing[0]][1]:.3f}, and CFR does not. Does each piece pass "
                "its own check? Are the mixes worked out once an iteration, before any deal?"
            )
    mixes = _solved(function, 1000)
    strategy = as_strategy(mixes)
    gain = best_reply_gain(GAME, strategy)
    if _differences(mixes, Recipe().answer(1000)):
        raise Wrong(f"It starts as CFR does, but has strayed by iteration 1,000 (gain {gain:.4f}).")
    return (
        f"**You have written CFR.** After 1,000 iterations your player 1 bets the Jack "
        f"{mixes['p1 J'][1]:.0%} of the time and the King {mixes['p1 K'][1]:.0%}, and your player "
        f"2 bluffs {mixes['p2 J pass'][1]:.0%} of Jacks. The result is "
        f"{figure(expected_value(GAME, strategy)[0], 4)} and the best-reply gain {gain:.4f}."
    )


@exercise
def check_outlook(function: Any) -> str:
    """A stand-in for each regret that gets the gain under TARGET in RACE iterations."""

    def outlook(total: float, latest: float) -> float:
        seen = attempt(function, total, latest)
        if not (isinstance(seen, Real) and abs(float(seen)) < 1e300):
            raise Wrong(f"Return one finite real number, not {reprlib.repr(seen)}.")
        return float(seen)

    gain, plain = (
        best_reply_gain(GAME, as_strategy(recipe.answer(RACE)))
        for recipe in (Recipe(outlook=outlook), Recipe())
    )
    result = f"Your gain after {RACE} iterations is {gain:.4f}, and plain CFR's is {plain:.4f}."
    if gain >= TARGET:
        advice = "The total is slow to notice that the opponent has changed. What notices sooner?"
        if outlook(1.0, 1.0) == outlook(0.0, 1.0):
            advice = "Without the total, the learner forgets everything that it has learned."
        elif outlook(0.0, 1.0) > 2 * outlook(1.0, 0.0):
            advice = "With so much weight on the latest addition, the learner overreacts."
        raise Wrong(f"{result} The target is {TARGET}. {advice}")
    return f"{result} Can you go lower still?"
