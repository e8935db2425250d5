"""The chapter's river: its board, its hands by strength, and what can be worked out on it."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np

from pokerlib.holdem import COMBOS, Cards, Range, RiverSolution, Spot, evaluate_many, solve_river

BOARD, POT = "Td9d6hQc2s", 100
POLARISED = "KJ, 54, 43"
#: By name, the weakest hand with which a locked player 2 calls.
RULES = {
    "any hand": "4h3h",
    "ace high or better": "Ah3h",
    "any pair": "3h2h",
    "nines or better": "9h3h",
    "queens or better": "Qh3h",
    "two pair or better": "6c2h",
}
LIVE = Range("random").without(BOARD).weights > 0
STRENGTH = np.zeros(len(COMBOS), int)
STRENGTH[LIVE] = evaluate_many([[*hand, *Cards(BOARD)] for hand in COMBOS[LIVE]])


def at_least(hand: str) -> Range:
    """The hands that beat or tie this one on the chapter's board."""
    return Range.from_weights(evaluate_many([[*Cards(hand + BOARD)]])[0] <= STRENGTH)


def calling_with(hands: Range | str, bets: Iterable[int] = (50, 100)) -> dict[str, Any]:
    """A lock: player 2 meets an opening bet by calling with these hands and folding the rest."""
    return {f"p2 bet {bet}": {"call": Range(hands), "fold": "rest"} for bet in bets}


def straights_against(hand: str) -> int:
    """How many combinations of KJ are left to someone who faces this hand."""
    return len(Range("KJ").without(BOARD + hand))


def ratios(river: RiverSolution) -> list[dict[str, Any]]:
    """For the three common bets: the share made with no pair, and how often they meet no fold."""
    unpaired, rows = 1 - at_least("3h2h").weights, []
    for name, bet in [("p1", 50), ("p2 check", 50), ("p2 check", 100)]:
        spot = river.spot(name)
        betting = spot.range.weights * spot.strategy[f"bet {bet}"].weights
        reply = river.spot(f"p{2 - spot.player}{name[2:]} bet {bet}")
        rows.append(
            {"bettor": f"Player {spot.player + 1} bets", "size": bet / POT}
            | {"bluffs": betting @ unpaired / betting.sum()}
            | {"stays": 1 - reply.frequencies["fold"]}
        )
    return rows


@cache
def exploit(rule: str) -> tuple[Spot, float, float]:
    """Player 1's first move against one of RULES, its value, and its value once it is noticed."""

    def solve(lock: Mapping[str, Any]) -> RiverSolution:
        return solve_river(BOARD, ["random", "random"], target_share=0.001, lock=lock)

    locked = solve(calling_with(at_least(RULES[rule])))
    return locked.spot(), locked.values[0], solve({"p1": locked.spot().strategy}).values[0]
