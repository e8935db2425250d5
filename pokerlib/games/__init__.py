"""One game tree, and the strategies that play it."""

from pokerlib.games.strategy import Strategy, uniform
from pokerlib.games.tree import Chance, Decision, Game, Infoset, Node, Terminal

__all__ = ["Chance", "Decision", "Game", "Infoset", "Node", "Strategy", "Terminal", "uniform"]
