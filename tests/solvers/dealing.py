"""Hands of any game, dealt straight from its tree."""

from pokerlib.games.tree import Chance, Terminal


def play(game, strategy, rng):
    """The steps of one hand, and its payoffs."""
    node, steps = game.root, []
    while not isinstance(node, Terminal):
        if isinstance(node, Chance):
            names, odds = node.outcomes, node.probabilities
        else:
            names, odds = node.actions, [strategy[node.infoset][a] for a in node.actions]
        (i,) = rng.choices(range(len(names)), list(map(float, odds)))
        steps.append(names[i])
        node = node.children[i]
    return steps, node.payoffs


def as_seen(steps, player):
    """After a fold, hide the other player's card: one of the first two steps."""
    folded = steps[-2:] == ["bet", "pass"] or steps[-1] == "fold"
    return [None if folded and i == 1 - player else step for i, step in enumerate(steps)]


def random_rows(game, player, rng, *, pure=False):
    """A strategy for one seat: a fixed plan, or rows drawn evenly from all mixes."""
    rows = {}
    for label, infoset in game.infosets.items():
        if infoset.player == player:
            weights = [rng.expovariate(1) for _ in infoset.actions]
            if pure:
                weights = [int(weight == max(weights)) for weight in weights]
            rows[label] = {
                a: w / sum(weights) for a, w in zip(infoset.actions, weights, strict=True)
            }
    return rows
