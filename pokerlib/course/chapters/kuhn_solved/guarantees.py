"""What a pair of Kuhn strategies is worth, what each guarantees, and what a switch gains."""

from collections.abc import Mapping
from fractions import Fraction

from pokerlib import kuhn
from pokerlib.course.words import action_name
from pokerlib.games.strategy import Strategy, uniform
from pokerlib.games.tree import Decision, Game, Node, Number, Terminal
from pokerlib.solvers import best_reply, expected_value

GAME, THIRD = kuhn.game(), Fraction(1, 3)
SEATS = [[n for n, spot in GAME.infosets.items() if spot.player == p] for p in (0, 1)]


def equilibrium_with(rates: Mapping[str, Number]) -> Strategy:
    """The equilibrium that bets every King, with some of its rates changed."""
    return kuhn.equilibrium(THIRD) | kuhn.from_bet_rates(rates)


def value_of(strategy: Strategy, game: Game = GAME) -> Number:
    return expected_value(game, strategy)[0]


def floor_of(strategy: Strategy) -> Number:
    return -best_reply(GAME, strategy, 1).value


def ceiling_of(strategy: Strategy) -> Number:
    return best_reply(GAME, strategy, 0).value


VALUE = value_of(equilibrium_with({}))


def locked(game: Game, actions: Mapping[str, str]) -> Game:
    """`game`, with no choice but the given action at some information sets."""
    expected_value(game, uniform(game) | {name: {a: 1} for name, a in actions.items()})  # typos

    def prune(node: Node) -> Node:
        if isinstance(node, Terminal):
            return node
        if isinstance(node, Decision) and node.infoset in actions:
            return prune(node.children[node.actions.index(actions[node.infoset])])
        return node._replace(children=tuple(map(prune, node.children)))

    return Game(game.name, game.players, prune(game.root))


def stretched(alpha: Fraction) -> Strategy:
    """The family. Past its end, only the Jack's rate can go on rising."""
    return kuhn.equilibrium(min(alpha, THIRD)) | kuhn.from_bet_rates({"p1 J": alpha})


def spot_in_words(name: str) -> tuple[str, str, list[str]]:
    """An information set's card, its situation, and poker's words for its two actions."""
    _, held, *history = name.split()
    when = "facing a bet" if "bet" in history else "after a check" if history else "first to act"
    return held, when, [action_name(action, "bet" in history) for action in kuhn.ACTIONS]


def switches(strategy: Strategy, player: int) -> dict[str, list[Number]]:
    """What `player` gains by always passing, or always betting, at one information set."""
    now = expected_value(GAME, strategy)[player]
    return {
        name: [expected_value(GAME, strategy | {name: {a: 1}})[player] - now for a in kuhn.ACTIONS]
        for name in SEATS[player]
    }
