"""Bots for no-limit hold'em. A bot is a function from its seat's view to words such as "call"."""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pokerlib import holdem
from pokerlib._checks import generator
from pokerlib.errors import InputError, suggest
from pokerlib.holdem import Cards, Range
from pokerlib.holdem.combos import CELL, CELL_NAMES, NUMBER
from pokerlib.table import HandRecord, State
from pokerlib.table.actions import parse
from pokerlib.table.state import Legal
from pokerlib.trainer.questions import push_fold_chart
from pokerlib.trainer.reading_hands import likely_ranges, standing

HOLDEM_BOTS = ("thinker", "tight-passive", "always-calls", "random")
SHORT_STACK = 12  # big blinds; at or below this it pushes or folds
SAMPLES = 3000
FOLD_SHARE = 0.7  # of the folds that a bluff needs, how many a review expects it to get


class Decision(NamedTuple):
    """An action and why. `values` estimates, in chips, what to "fold", "call" or "raise" is worth;
    a check counts as a call and a bet as a raise."""

    action: str
    reason: str
    values: dict[str, float]


def turn(view: State) -> tuple[int, Legal, int]:
    """Who is to act, what they may do, and the number of their two cards' combination."""
    player, legal = view.to_act, view.legal
    if player is None or legal is None or "??" in view.holes[player]:
        raise InputError("A bot needs the view of the player whose turn it is.")
    return player, legal, int(NUMBER[tuple(Cards(view.holes[player]))])


def wager(view: State, share: float) -> str:
    """A bet or raise of this share of the pot, as near as the rules allow; or else a call."""
    _, (to_call, least, most), _ = turn(view)
    if least is None or most is None:
        return "call" if to_call else "check"
    total = min(most, max(least, max(view.bets) + round(share * (view.pot + to_call))))
    return f"{'raise' if any(view.bets) else 'bet'} {total}"


class Thinker:
    """Narrows each opponent's range as the hand goes, and weighs its equity against the price.

    Heads-up it plays the push/fold solution when short, and solves the river. It is no
    equilibrium player: the ranges are a rule of thumb, and it does not plan for later streets.
    """

    def __init__(self, seed: int | random.Random | None = None) -> None:
        self._random = generator(seed)

    def __call__(self, view: State) -> str:
        return self.decide(view).action

    def decide(self, view: State) -> Decision:
        return self._push_or_fold(view) or self._solve_river(view) or self._by_equity(view)

    def appraise(self, view: State, total: int | None = None) -> dict[str, float]:
        """What each kind of action is worth heads-up, where a raise is one to `total`.

        Short of a solution, they are taken to go on with enough of their best hands to make a
        hopeless bluff lose, and there to be no more betting.
        """
        values, (player, legal, _) = self.decide(view).values, turn(view)
        if "raise" in values or legal.min_raise_to is None:
            return values
        total = total or int(wager(view, 0.75).split()[1])
        chips, more = total - view.bets[player], total - max(view.bets)
        folds = FOLD_SHARE * chips / (view.pot + chips)
        weights, rank = likely_ranges(view)[1 - player].weights, standing(view.board)
        cut = np.quantile(rank, min(folds, 0.97), weights=weights, method="inverted_cdf")
        callers, seed = Range.from_weights(weights * (rank >= cut)), self._random.getrandbits(32)
        hand = Cards(view.holes[player])
        share = 1.0
        if callers.without(hand):
            share = holdem.equity([hand, callers], view.board, "", SAMPLES, seed).shares[0]
        called = share * (view.pot + chips + more) - chips
        return values | {"raise": folds * view.pot + (1 - folds) * called}

    def _push_or_fold(self, view: State) -> Decision | None:
        (player, legal, combo), setup = turn(view), view.setup
        big, short = setup.min_bet, min(setup.starting_stacks)
        plain = setup.blinds_or_straddles == (big / 2, big) and not any(setup.antes)
        if not plain or view.board or not 2 * big <= short <= SHORT_STACK * big:
            return None
        opening = player == 1 and view.acted_at == (-1, -1)
        if not (opening or (player == 0 and view.acted_at[0] < 0 and view.bets[1] >= short)):
            return None
        stack, cell = round(2 * short / big) / 2, CELL_NAMES[CELL[combo]]
        chart = push_fold_chart(stack)
        margin = (chart.push_margins if opening else chart.call_margins)[cell]
        bold = f"raise {legal.max_raise_to}" if opening else "call"
        reason = (
            f"With {stack:g} big blinds, the push/fold solution makes going all in with {cell} "
            f"worth {margin:+.2f} big blinds against a fold."
        )
        return Decision(
            bold if margin > 0 else "fold", reason, {"fold": 0, bold.split()[0]: margin * big}
        )

    def _solve_river(self, view: State) -> Decision | None:
        player, legal, combo = turn(view)
        if len(view.board) < 5 or len(live := view.in_hand) != 2:
            return None
        states = [state for state in HandRecord(view).states() if len(state.board) == 5]
        pot, stack = states[0].pot, min(states[0].stacks[p] for p in live)
        moves = [m for m in map(parse, view.actions[len(states[0].actions) :]) if m.verb != "m"]
        bets = [min(stack, move.amount or 0) for move in moves if move.verb == "cbr"]
        if len(bets) > 1 or len(states[0].in_hand) != 2:
            return None
        # A random quarter of each range gives much the same answer in a fraction of the time.
        kept = np.random.default_rng(self._random.getrandbits(32)).random(len(CELL)) < 0.25
        kept[combo] = True
        ranges = [Range.from_weights(likely_ranges(view, True)[p].weights * kept) for p in live]
        size = bets[0] if bets else min(stack, max(view.setup.min_bet, round(0.75 * pot)))
        solved = holdem.solve_river(
            view.board, ranges, pot, stack, [size / pot], [1], 0.01, max_raises=1, max_iterations=80
        )
        line = [solved.spots["p1"][move.verb == "cbr"] for move in moves]
        spot = solved.spot(" ".join([f"p{live.index(player) + 1}", *line]))
        rates = {action: float(taken.weights[combo]) for action, taken in spot.strategy.items()}
        kinds = {"check": "call", "bet": "raise"}
        values = {
            kinds.get(a.split()[0], a.split()[0]): float(v[combo]) for a, v in spot.values.items()
        }
        if np.isnan(list(values.values())).any():
            return None
        action = self._random.choices(list(rates), [r * (r > 0.05) for r in rates.values()])[0]
        if " " in action:
            action = wager(view, 1 if legal.to_call else size / pot)
        mix = ", ".join(f"{name} {rate:.0%}" for name, rate in rates.items())
        return Decision(
            action, f"Solving the river for our likely ranges, this hand plays: {mix}.", values
        )

    def _by_equity(self, view: State) -> Decision:
        player, legal, combo = turn(view)
        hand, ranges = Cards(view.holes[player]), likely_ranges(view)
        others = [ranges[p] for p in view.in_hand if p != player][:8]
        samples = SAMPLES if view.board or len(others) > 1 else None
        seed = self._random.getrandbits(32)
        share = holdem.equity([hand, *others], view.board, "", samples, seed).shares[0]
        # A short stack cannot win the part of a bet that it cannot match.
        reach = view.bets[player] + legal.to_call
        pot = view.pot - sum(max(0, bet - reach) for bet in view.bets)
        price = holdem.pot_odds(pot, legal.to_call) if pot else 0
        values = {"fold": 0.0, "call": share * (pot + legal.to_call) - legal.to_call}
        reason = f"Against the hands that play this way, my equity is about {share:.0%}"
        # Each wager already made says more for their hand, and asks more of mine.
        strong = (1.15 + 0.25 * (max(view.bets) > view.setup.min_bet)) / (len(others) + 1)
        unopened = not view.board and max(view.bets) <= view.setup.min_bet
        can_raise = legal.min_raise_to is not None
        if can_raise and share > strong - 0.12 * (unopened and len(others) == 1):
            return Decision(wager(view, 0.75), f"{reason}, so I put in more.", values)
        weak = view.board and standing(view.board)[combo] < 0.4 and len(others) == 1
        if can_raise and not legal.to_call and weak and self._random.random() < 0.3:
            return Decision(wager(view, 0.6), f"{reason}, so I sometimes bluff.", values)
        if not legal.to_call:
            return Decision("check", f"{reason}: not enough to bet.", values)
        # With betting still to come, some of that equity will be folded away.
        need = price + 0.04 * (len(view.board) < 5 and legal.to_call < view.stacks[player])
        action = "call" if share >= need else "fold"
        return Decision(action, f"{reason}, and a call needs {need:.0%}.", values)


def holdem_bot(name: str, seed: int | random.Random | None = None) -> Callable[[State], str]:
    """One of HOLDEM_BOTS."""
    rng = generator(seed)

    def at_random(view: State) -> str:
        fold = ["fold"] if turn(view)[1].to_call else []
        return rng.choice([*fold, "call", wager(view, rng.choice([0.5, 1]))])

    def tight_passive(view: State) -> str:
        _, legal, combo = turn(view)
        return "call" if not legal.to_call or standing(view.board)[combo] > 0.7 else "fold"

    bots = Thinker(rng), tight_passive, lambda view: "call", at_random
    if name not in HOLDEM_BOTS:
        raise InputError(f"There is no hold'em bot {name!r}. {suggest(name, HOLDEM_BOTS)}")
    chosen: Callable[[State], str] = bots[HOLDEM_BOTS.index(name)]
    return chosen
