"""Kuhn poker, the article's game, written to be read (Kuhn, 1950).

Two players put in one chip each and get one card each from a deck of three. In turn they pass or
bet one more chip. After a bet, to pass is to fold and to bet is to call. If nobody folds, the
higher card takes the pot.

The learner is counterfactual regret minimisation with chance sampling (Zinkevich, Johanson,
Bowling and Piccione, 2007).
"""

import math
import random
from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from pokerlib._checks import generator, is_symbolic, real, whole
from pokerlib.errors import InputError
from pokerlib.games.strategy import Strategy, StrategyLike, StrategyTable, checked_rows
from pokerlib.games.tree import Chance, Decision, Game, Node, Number, Terminal

__all__ = [
    "ACTIONS",
    "CARDS",
    "Estimate",
    "Learner",
    "equilibrium",
    "from_bet_rates",
    "game",
    "label",
    "regret_matching",
    "simulate",
    "train",
    "winnings",
]

CARDS = ("J", "Q", "K")  # lowest first
CARD_NAMES = {"J": "Jack", "Q": "Queen", "K": "King"}
ACTIONS = ("pass", "bet")

History = tuple[str, ...]  # the actions so far


# The rules


def winnings(cards: Sequence[str], history: History, bet: Number = 1) -> Number | None:
    """What player 1 wins when a hand has gone this way, or None if it is not over."""
    if len(history) < 2 or history == ("pass", "bet"):
        return None
    if history[-2:] == ("bet", "pass"):  # a fold loses the ante
        return 1 if len(history) == 2 else -1
    stake = 1 + bet if history[-1] == "bet" else 1
    return stake if CARDS.index(cards[0]) > CARDS.index(cards[1]) else -stake


def label(cards: Sequence[str], history: History) -> str:
    """All that the player to act knows, such as "p2 Q bet": their information set."""
    player = len(history) % 2
    return " ".join((f"p{player + 1}", cards[player], *history))


def game(*, bet: Number = 1) -> Game:
    """The whole game as a tree. `bet` is the size of a bet: a number or a sympy symbol."""
    if not is_symbolic(bet):
        real("bet", bet, above=True)

    def deal(cards: tuple[str, ...]) -> Node:
        if len(cards) == 2:
            return play(cards, ())
        left = tuple(card for card in CARDS if card not in cards)
        odds = (Fraction(1, len(left)),) * len(left)
        return Chance(left, odds, tuple(deal((*cards, card)) for card in left))

    def play(cards: tuple[str, ...], history: History) -> Node:
        won = winnings(cards, history, bet)
        if won is not None:
            return Terminal((won, -won))
        children = tuple(play(cards, (*history, action)) for action in ACTIONS)
        return Decision(len(history) % 2, label(cards, history), ACTIONS, children)

    return Game("Kuhn poker", 2, deal(()))


def from_bet_rates(rates: Mapping[str, Number]) -> Strategy:
    """A strategy from the chance of betting (or calling) at each information set."""
    return StrategyTable({name: {"pass": 1 - rate, "bet": rate} for name, rate in rates.items()})


def player_1(jack: Number, king: Number, queen: Number) -> Strategy:
    """A player 1 who bets the Jack and the King, and calls with the Queen, at these rates."""
    easy = {"p1 Q": 0, "p1 J pass bet": 0, "p1 K pass bet": 1}
    return from_bet_rates(easy | {"p1 J": jack, "p1 K": king, "p1 Q pass bet": queen})


def player_2(x: Number, y: Number) -> Strategy:
    """A player 2 who bluffs the Jack at rate x and calls with the Queen at rate y."""
    easy = {"p2 Q pass": 0, "p2 K pass": 1, "p2 J bet": 0, "p2 K bet": 1}
    return from_bet_rates(easy | {"p2 J pass": x, "p2 Q bet": y})


# Learning by self-play


def regret_matching(regrets: Sequence[Number]) -> list[Number]:
    """Play each action in proportion to its positive regret; evenly, if none has any."""
    positive = [regret if regret > 0 else 0 for regret in regrets]
    total = sum(positive)
    return [part / total for part in positive] if total else [1 / len(regrets)] * len(regrets)


class Learner:
    """Plays both seats against itself. It knows the rules, and nothing about bluffing."""

    def __init__(self, seed: int | random.Random | None = None) -> None:
        self.random = generator(seed)
        self.deck = list(CARDS)
        self.iterations = 0
        # For each information set, one running total for passing and one for betting.
        self.regrets = {name: [0.0, 0.0] for name in game().infosets}
        self.played = {name: [0.0, 0.0] for name in self.regrets}

    def run(self, iterations: int) -> None:
        """Deal this many more hands, and learn from each."""
        for _ in range(whole("iterations", iterations)):
            self.random.shuffle(self.deck)
            self._learn((), 1.0, 1.0)
            self.iterations += 1

    def _learn(self, history: History, mine: float, theirs: float) -> float:
        """Update the rest of this hand, and return its value to the player who acts.

        `mine` is the chance that this player's own choices lead here; `theirs`, the opponent's.
        """
        won = winnings(self.deck, history)
        if won is not None:
            return float(-won if len(history) % 2 else won)
        here = label(self.deck, history)
        mix = regret_matching(self.regrets[here])
        # Try both actions. Then it is the opponent's turn: the roles swap, and so does the sign.
        values = [-self._learn((*history, ACTIONS[i]), theirs, mine * mix[i]) for i in (0, 1)]
        value: float = mix[0] * values[0] + mix[1] * values[1]
        for i in (0, 1):
            self.regrets[here][i] += theirs * (values[i] - value)
            self.played[here][i] += mine * mix[i]
        return value

    def current(self) -> Strategy:
        """How the next hand would be played. This need not settle."""
        return _in_proportion(self.regrets)

    def average(self) -> Strategy:
        """How it has played over all hands so far. This approaches an equilibrium."""
        return _in_proportion(self.played)


def _in_proportion(totals: Mapping[str, list[float]]) -> Strategy:
    return StrategyTable(
        (name, dict(zip(ACTIONS, map(float, regret_matching(row)), strict=True)))
        for name, row in totals.items()
    )


def train(iterations: int, seed: int | random.Random | None = None) -> Strategy:
    """The average strategy after this many hands of self-play."""
    learner = Learner(seed)
    learner.run(iterations)
    return learner.average()


# The answer


def equilibrium(alpha: Number) -> Strategy:
    """The equilibrium in which player 1 bets the Jack with probability `alpha`, from 0 to 1/3."""
    third: Number = 1 / 3 if isinstance(alpha, float) else Fraction(1, 3)
    number = isinstance(alpha, Real) or getattr(alpha, "is_real", False)
    if not (is_symbolic(alpha) or (number and 0 <= alpha <= third)):
        raise InputError(f"alpha must be a number from 0 to 1/3, or a symbol, not {alpha!r}.")
    return from_bet_rates(
        {
            "p1 J": alpha,
            "p1 Q": 0,
            "p1 K": 3 * alpha,
            "p1 J pass bet": 0,
            "p1 Q pass bet": alpha + third,
            "p1 K pass bet": 1,
            "p2 J pass": third,
            "p2 Q pass": 0,
            "p2 K pass": 1,
            "p2 J bet": 0,
            "p2 Q bet": third,
            "p2 K bet": 1,
        }
    )


# Playing it out


class Estimate(NamedTuple):
    """Player 1's mean winnings a hand, and the standard error of that mean."""

    mean: float
    error: float
    hands: int


def simulate(
    strategy: StrategyLike, hands: int, seed: int | random.Random | None = None
) -> Estimate:
    """Deal and play this many hands, with both seats following `strategy`."""
    rows = checked_rows(game(), strategy)
    if any(is_symbolic(bet) for _, bet in rows.values()):
        raise InputError("Hands cannot be played with sympy symbols. Put numbers in their place.")
    hands, rng = whole("hands", hands, least=2), generator(seed)

    def spot(cards: str, history: History) -> Any:
        """The winnings if the hand is over; else the bet rate, and the spot after each action."""
        if (won := winnings(cards, history)) is not None:
            return won
        after = [spot(cards, (*history, action)) for action in ACTIONS]
        return (float(rows[label(cards, history)][1]), *after)

    # In this order, two choices deal exactly as rng.sample(CARDS, 2) does, in half the time.
    deals = [[spot(cards, ()) for cards in pair.split()] for pair in ("JK JQ", "QJ QK", "KJ KQ")]
    tally = dict.fromkeys([-2, -1, 1, 2], 0)
    for _ in range(hands):
        here = rng.choice(rng.choice(deals))
        while isinstance(here, tuple):
            rate, after_pass, after_bet = here
            here = after_bet if rng.random() < rate else after_pass
        tally[here] += 1
    mean = sum(won * n for won, n in tally.items()) / hands
    variance = sum((won - mean) ** 2 * n for won, n in tally.items()) / (hands - 1)
    return Estimate(mean, math.sqrt(variance / hands), hands)
