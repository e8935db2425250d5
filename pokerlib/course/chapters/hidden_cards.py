"""Chapter 1, Hidden cards: information sets, the matrix of fixed plans, and mixing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, permutations, product
from typing import Any

import altair as alt

from pokerlib import kuhn
from pokerlib.course.charts import you_are_here
from pokerlib.course.controls import choice, rate_slider, slider
from pokerlib.course.drawing import Picture, card, moved, shape, text
from pokerlib.course.exercises import Wrong, close, diagnose, exercise, number, one_of, probability
from pokerlib.course.explorer import Explorer, Frame
from pokerlib.course.theme import (
    CARD_COLOURS,
    CARD_NAMES,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PAPER,
    PURPLE,
    WIDTH,
    colours,
    plot,
)
from pokerlib.course.tree_drawing import draw_tree
from pokerlib.course.words import action_name, figure
from pokerlib.games.tree import Chance, Game, Node, Terminal
from pokerlib.solvers import best_reply, expected_value, solve_exact

Plan = Mapping[str, int]  # 1 to bet or call at an information set, 0 to check or fold
Matrix = Any  # player 1's total over the six deals: a numpy array, in the order of _PLANS
Step = tuple[Sequence[int], Sequence[int]]  # the rows and the columns still standing

_GAME = kuhn.game()
_TURNS = (("", " pass bet"), (" pass", " bet"))
_SPOTS = [[f"p{p + 1} {c}{turn}" for c in kuhn.CARDS for turn in _TURNS[p]] for p in (0, 1)]
_PLANS = [[dict(zip(s, bits, strict=True)) for bits in product((0, 1), repeat=6)] for s in _SPOTS]
_LETTERS = ("ABCDEFGH", "WXYZ")
_NEAR = 0.004  # an answer this close to a number counts as that number
_LEFT, _TOP, _SIDE = 246, 96, 448  # where the matrix is drawn, in pixels


# Hiding a card


def relabelled(sees: Callable[..., str], hidden: Sequence[bool]) -> Game:
    """Kuhn poker in which the player to act knows only `sees(cards, history, hidden)`."""

    def copy(node: Node, path: tuple[str, ...]) -> Node:
        if isinstance(node, Terminal):
            return node
        moves = node.outcomes if isinstance(node, Chance) else node.actions
        children = tuple(copy(c, (*path, m)) for m, c in zip(moves, node.children, strict=True))
        if isinstance(node, Chance):
            return node._replace(children=children)
        return node._replace(children=children, infoset=sees(path[:2], path[2:], hidden))

    return Game("Kuhn poker", 2, copy(_GAME.root, ()))


def hide_a_card(games: Mapping[tuple[bool, bool], Game]) -> Explorer:
    """The tree, its information sets and its value, as each card is turned face down."""

    def frame(hidden: tuple[bool, bool], game: Game) -> Frame:
        value, tree = figure(solve_exact(game).value, signed=True), draw_tree(game)
        counts = Counter(infoset.player for infoset in game.infosets.values())
        body, lines = moved(0, 76, tree.body), []
        for p, (x, colour) in enumerate([(16, PURPLE), (250, GOLD)]):
            body += card(x, 8, None if hidden[p] else "QK"[p], 44)
            body += text(x + 56, 28, f"Player {p + 1}", fill=colour, anchor="start", bold=True)
            body += text(x + 56, 50, f"{counts[p]} information sets", size=15, anchor="start")
            sight = "cannot see" if hidden[1 - p] else "sees"
            lines.append(f"Player {p + 1} {sight} the other card, and has {counts[p]} sets.")
        body += text(600, 20, "Value to player 1 (chips a hand)", fill=MUTED)
        body += text(600, 50, value, size=28, bold=True)
        caption = f"{' '.join(lines)}\nWith the best play on both sides, the value is **{value}**."
        return Frame(caption, picture=Picture(WIDTH, tree.height + 76, body, tree.alt))

    frames = {hidden: frame(hidden, game) for hidden, game in games.items()}
    sides = {"Face up": False, "Hidden": True}
    return Explorer(
        lambda first, second: frames[first, second],
        alt="The game tree, with dashes between the turns that a player cannot tell apart.",
        controls={
            "first": choice("Player 1's card is", sides),
            "second": choice("Player 2's card is", sides),
        },
    )


# The matrix


def _moves(plan: Plan) -> list[tuple[str, int]]:
    """The choices of a plan that can come up: whoever has bet never faces a bet."""
    return [(s, bit) for s, bit in plan.items() if not (s.endswith("pass bet") and plan[s[:4]])]


def _verb(spot: str, bit: int) -> str:
    return action_name(kuhn.ACTIONS[bit], spot.endswith("bet"))


def _with_card(plan: Plan, rank: str) -> str:
    return ", ".join(_verb(spot, bit) for spot, bit in _moves(plan) if spot[3] == rank)


def _margin(player: int, kept: Sequence[int], size: float) -> str:
    """What each plan does with each card: in words if there is room, and else as six marks."""
    body = ""
    for k, (rank, colour) in enumerate(CARD_COLOURS.items()):
        lane = 42 + 20 * k if player else 66 + 70 * k
        body += card(*((_SIDE + _LEFT + 6, lane - 9) if player else (lane - 6, 74)), rank, 13)
        for n, index in enumerate(kept):
            plan, along = _PLANS[player][index], (_LEFT if player else _TOP) + size * (n + 0.5)
            if size > 14:
                x, y = (along, lane) if player else (lane, along)
                body += text(x, y, _with_card(plan, rank), size=12, fill=colour)
                continue
            for side, spot in zip((-7, 1), _SPOTS[player][2 * k :], strict=False):
                x, y = (along - 2.5, lane + side) if player else (lane + side, along - 2.5)
                fill = colour if plan[spot] else FAINT
                body += shape("path", d=f"M{x:g} {y:g}h5v5h-5z", fill=fill)
    return body


def _draw(matrix: Matrix, shown: Step, kept: Step, height: int = _SIDE) -> Picture:
    """The part of the matrix that is `shown`, with what is not `kept` struck out."""
    rows, columns = shown
    wide, tall = _SIDE / len(columns), height / len(rows)
    cells, numbers = defaultdict[int, str](str), ""
    for (y, i), (x, j) in product(enumerate(rows), enumerate(columns)):
        cells[int(matrix[i, j])] += f"M{x} {y}h1v1h-1z"
        if wide > 30:
            at = _LEFT + wide * (x + 0.5), _TOP + tall * (y + 0.5)
            numbers += text(*at, figure(int(matrix[i, j]), signed=True), size=15)
    grid = "".join(shape("path", d=path, **_shade(total)) for total, path in cells.items())
    place = f"translate({_LEFT} {_TOP}) scale({wide:g} {tall:g})"
    body = shape("g", grid, transform=place, shape_rendering="crispEdges") + numbers
    body += _margin(0, rows, tall) + _margin(1, columns, wide)
    across = [_TOP + tall * (n + 0.5) for n, i in enumerate(rows) if i not in kept[0]]
    down = [_LEFT + wide * (n + 0.5) for n, j in enumerate(columns) if j not in kept[1]]
    for struck, size in [
        ("".join(f"M30 {y:g}H{_LEFT + _SIDE}" for y in across), tall),
        ("".join(f"M{x:g} 32V{_TOP + height}" for x in down), wide),
    ]:
        if struck:
            body += shape("path", d=struck, stroke=PAPER, stroke_width=size, opacity=0.7)
            body += shape("path", d=struck, stroke=MUTED, stroke_width=0.7, opacity=0.5)
    body += text(136, 60, f"Player 1's {len(rows)} plans", fill=PURPLE, bold=True)
    body += text(_LEFT + 70, 6, f"Player 2's {len(columns)} plans", fill=GOLD, bold=True)
    y = _TOP + height + 22
    body += text(_LEFT - 8, y, "Player 1's chips over the six deals", fill=MUTED, anchor="end")
    for n, total in enumerate(range(-9, 10, 3)):
        body += shape("rect", x=_LEFT + 64 * n, y=y - 10, width=64, height=20, **_shade(total))
        ink = "white" if total > 5 else INK
        body += text(_LEFT + 64 * n + 32, y, figure(total, signed=True), fill=ink)
    about = f"Player 1's winnings, plan against plan, in a matrix {len(rows)} by {len(columns)}."
    return Picture(WIDTH, y + 28, moved(0, 8, body), about)


def _shade(total: int) -> dict[str, Any]:
    return {"fill": PURPLE if total > 0 else GOLD, "fill_opacity": min(1, abs(total) / 8)}


def strike_out(matrix: Matrix, steps: Sequence[Step]) -> Explorer:
    """The matrix, losing its duplicate rows in the first step and dominated plans in the rest."""
    opening = (
        "Each square is one plan against another. The six marks beside a plan are its choices, "
        "two for each card: coloured to bet or call, and grey to check or fold."
    )
    frames = [Frame(opening, picture=_draw(matrix, steps[0], steps[0]))]
    for before, after in pairwise(steps):
        p = int(len(after[1]) < len(before[1]))
        had, has = ({m for i in s[p] for m in _moves(_PLANS[p][i])} for s in (before, after))
        gone = [f"{_verb(s, bit)}s the {CARD_NAMES[s[3]]}" for s, bit in sorted(had - has)]
        why = "Each is a copy of a row above it."
        if gone:
            why = f"Each is dominated. No plan that is left {', or '.join(gone)}."
            why = why.replace("calls the", "calls with the")
        caption = (
            f"Out go {len(before[p]) - len(after[p])} of player {p + 1}'s plans. {why}\n"
            f"That leaves **{len(after[0])} by {len(after[1])}**."
        )
        frames.append(Frame(caption, picture=_draw(matrix, before, after)))
    step = slider("Strike out", range(len(frames)), 0, lambda n: f"step {n}" if n else "nothing")
    return Explorer(
        lambda step: frames[step],
        alt="The matrix of fixed plans: purple where player 1 wins, gold where player 2 does.",
        controls={"step": step},
    )


def survivors(matrix: Matrix, step: Step) -> Picture:
    """The plans that are left, with a letter for each."""
    table = _draw(matrix, step, step, 240)
    body = table.body
    for n, letter in enumerate(_LETTERS[0]):
        body += text(16, _TOP + 23 + 30 * n, letter, size=15, bold=True)
    for n, letter in enumerate(_LETTERS[1]):
        body += text(_LEFT + 56 + 112 * n, 32, letter, size=15, bold=True)
    rows = [
        f"{letter}: {', '.join(str(matrix[i, j]) for j in step[1])}."
        for letter, i in zip(_LETTERS[0], step[0], strict=True)
    ]
    return Picture(WIDTH, table.height, body, f"{table.alt} Columns W to Z. {' '.join(rows)}")


# Safety


def _habits(plan: Plan) -> str:
    """A plan in words, by the cards with which it puts a chip in."""
    cards: dict[str, list[str]] = {"bet": [], "call": []}
    for spot, bit in _moves(plan):
        if bit:
            cards[_verb(spot, bit)].append(f"the {CARD_NAMES[spot[3]]}")
    return ", and ".join(
        f"{verb}s with {' or '.join(held)}" if held else f"never {verb}s"
        for verb, held in cards.items()
    )


def pick_a_plan(matrix: Matrix) -> Explorer:
    """One row of the matrix, and the column that hurts it most."""

    def view(**picks: tuple[int, int]) -> Frame:
        bits = (bit for name in CARD_NAMES.values() for bit in picks[name.lower()])
        row = matrix[_PLANS[0].index(dict(zip(_SPOTS[0], bits, strict=True)))]
        # Of equally good replies, name the one nearest to playing only the King.
        reply = min(range(len(row)), key=lambda j: (row[j], oddness[j]))
        floor = Fraction(int(row[reply]), 6)
        verdict = "No fixed plan does better."
        if row[reply] < matrix.min(axis=1).max():
            verdict = "There is a safer plan."
        bars = [
            {"column": j + 1, "chips": total / 6, "kind": kinds[int(total == row[reply])]}
            for j, total in enumerate(sorted(row))
        ]
        return Frame(
            f"A best reply {_habits(_PLANS[1][reply])}.\n"
            f"Your floor is **{figure(floor, signed=True)}** of a chip a hand. {verdict}",
            {"row": bars},
        )

    oddness = [sum(bit != (s[3] == "K") for s, bit in plan.items()) for plan in _PLANS[1]]
    kinds = ["Other plans", "Best replies"]
    x = alt.X("column:O", title="Player 2's 64 plans, from worst for you to best")
    y = alt.Y("chips:Q", title="You win (chips a hand)").scale(domain=[-1.5, 1.5])
    colour = colours("kind", dict(zip(kinds, ["#b5b1a6", GOLD], strict=True)))
    chart = (
        plot("row").mark_bar().encode(x.axis(values=[1, 16, 32, 48, 64], labelAngle=0), y, colour)
    )
    lines = {"Check, then fold": (0, 0), "Check, then call": (0, 1), "Bet": (1, 0)}
    controls = {name.lower(): choice(f"With the {name}", lines) for name in CARD_NAMES.values()}
    controls["king"].value = lines["Bet"]
    return Explorer(
        view,
        alt="What your plan wins against each of player 2's 64 plans.",
        controls=controls,
        chart=chart.properties(width=620, height=220),
    )


def mix_two(first: Sequence[int], second: Sequence[int]) -> Explorer:
    """A mixture of two rows of the matrix, D and F, against every column."""
    ends = sorted({(int(a), int(b)) for a, b in zip(first, second, strict=True)})
    share = rate_slider("Chance of drawing plan F", 0)
    floors = {p: min((1 - p) * a + p * b for a, b in ends) / 6 for _, p in share.options}

    def view(share: Fraction) -> Frame:
        gain = floors[share] - max(floors[Fraction(0)], floors[Fraction(1)])
        verdict = "That is no better than plan D alone."
        if gain > 0:
            top = floors[share] == max(floors.values())
            verdict = (
                "**This is the peak.**" if top else "That beats both plans, but is not the peak."
            )
        return Frame(
            f"Draw plan D with chance {1 - share} and plan F with chance {share}.\n"
            f"Your floor is **{figure(floors[share])}** of a chip a hand. {verdict}",
            {"now": [{"share": share, "chips": floors[share]}]},
        )

    x = alt.X("share:Q", title="Chance of drawing plan F").axis(format="%")
    y = alt.Y("chips:Q", title="You win (chips a hand)").scale(domain=[-0.6, 0.3], nice=False)
    names = ["Against one plan of player 2", "Your floor"]
    colour = colours("line", dict(zip(names, [GOLD, PURPLE], strict=True)))
    replies = plot(
        {"share": p, "chips": pair[p] / 6, "plan": n, "line": names[0]}
        for n, pair in enumerate(ends)
        for p in (0, 1)
    )
    floor = plot({"share": p, "chips": low, "line": names[1]} for p, low in floors.items())
    sides = {"W": Fraction(1, 8), "Z": Fraction(3, 4)}
    tags = plot({"share": p, "chips": floors[p], "plan": name} for name, p in sides.items())
    chart = alt.layer(
        replies.mark_line(strokeWidth=1, clip=True).encode(x, y, colour, detail="plan:N"),
        floor.mark_line(strokeWidth=4).encode(x, y, colour),
        tags.mark_text(dy=16, fontWeight="bold", fontSize=14).encode(x, y, text="plan:N"),
        you_are_here(plot("now"), 170).encode(x, y),
    )
    return Explorer(
        view,
        alt="The floor of a mixture of two plans rises to a peak, and then falls.",
        controls={"share": share},
        chart=chart.properties(height=260),
    )


# Exercises


@exercise
def check_four_cards(answer: Any) -> str:
    """Exercise 1.1."""
    histories = [turn for turns in _TURNS for turn in turns]
    turns = list(product(permutations("JQKA", 2), histories))
    sets = len({(deal[len(history.split()) % 2], history) for deal, history in turns})
    mistakes = {
        len(turns): "That counts turns. Those that differ only in the other card look alike.",
        sets // 2: "That is one player's share. Count both players.",
        len(_GAME.infosets): "That is the count for three cards. The Ace adds some.",
    }
    if (given := number(answer)) != sets:
        otherwise = "A player knows their own card and the moves so far."
        raise Wrong(diagnose(given, mistakes, otherwise, _NEAR))
    return f"The {len(turns)} turns fall into {sets} sets, with {len(turns) // sets} in each."


@exercise
def check_entry(answer: Any) -> str:
    """Exercise 1.2."""
    rates = dict.fromkeys(_GAME.infosets, 1) | {"p2 J bet": 0}
    value = expected_value(_GAME, kuhn.from_bet_rates(rates))[0]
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
    plans = dict(zip(_LETTERS[player], product((0, 1), repeat=len(free)), strict=True))
    pairs = hat.items() if isinstance(hat, Mapping) else [(letter, 1) for letter in hat]
    tickets = [(plans[one_of(letter, plans)], number(weight)) for letter, weight in pairs]
    weights = [weight for _, weight in tickets]
    if min(weights) < 0 or not sum(weights):
        raise Wrong("No chance can be negative, and at least one must be above 0.")
    # The survivors agree elsewhere: the King bets or calls, and the other cards do not.
    rates = {spot: Fraction(spot[3] == "K") for spot in _SPOTS[player]}
    for n, spot in enumerate(free):
        rates[spot] = sum(weight * plan[n] for plan, weight in tickets) / Fraction(sum(weights))
    return rates


def _judge(rates: Mapping[str, Fraction], player: int) -> str:
    reply = best_reply(_GAME, kuhn.from_bet_rates(rates), 1 - player)
    due = solve_exact(_GAME).value * (1 if player else -1)
    if reply.value - due > 0.001:
        plan = {spot: reply.strategy[spot]["bet"] for spot in _SPOTS[1 - player]}
        plan[_SPOTS[1 - player][-1]] = 1  # the King calls, even where no bet ever comes
        raise Wrong(
            f"Player {2 - player}'s best reply {_habits(plan)}. It averages "
            f"{figure(reply.value, signed=True)}, which is {figure(reply.value - due)} too much."
        )
    return f"No plan of player {2 - player} averages over {figure(reply.value, signed=True)}."
