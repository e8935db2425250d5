"""Notebook 03: Kuhn poker solved."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import altair as alt
import sympy

from pokerlib import kuhn
from pokerlib.course.charts import percent_axis, you_are_here
from pokerlib.course.controls import button, choice, rate_slider
from pokerlib.course.drawing import Picture, card, shape, text
from pokerlib.course.exercises import Wrong, close, diagnose, exercise, probability, same_formula
from pokerlib.course.explorer import Explorer, Frame
from pokerlib.course.theme import (
    CARD_COLOURS,
    CARD_NAMES,
    FAINT,
    GOLD,
    INK,
    MUTED,
    PAPER,
    PINK,
    PURPLE,
    WIDTH,
    Chart,
    colours,
    guide,
    plot,
)
from pokerlib.course.words import action_name, figure
from pokerlib.errors import suggest
from pokerlib.games.strategy import Strategy, uniform
from pokerlib.games.tree import Decision, Game, Node, Number, Terminal
from pokerlib.solvers import best_reply, expected_value

_GAME, _THIRD = kuhn.game(), Fraction(1, 3)
_SEATS = [[n for n, spot in _GAME.infosets.items() if spot.player == p] for p in (0, 1)]
_PLAYERS = {"Player 1": PURPLE, "Player 2": GOLD}
_ROUNDING = 5e-4  # rates that are right to three decimal places give away less than this


def _pair(rates: Mapping[str, Number]) -> Strategy:
    """The equilibrium that bets every King, with some of its rates changed."""
    return kuhn.equilibrium(_THIRD) | kuhn.from_bet_rates(rates)


def _value(strategy: Strategy, game: Game = _GAME) -> Number:
    return expected_value(game, strategy)[0]


def _floor(strategy: Strategy) -> Number:
    return -best_reply(_GAME, strategy, 1).value


def _ceiling(strategy: Strategy) -> Number:
    return best_reply(_GAME, strategy, 0).value


_VALUE = _value(_pair({}))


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


def chase() -> Explorer:
    """One rate for each player, and where each would like to move it."""
    controls = {
        "jack": rate_slider("Player 1 bets the Jack", Fraction(3, 4)),
        "call": rate_slider("Player 2 calls with the Queen", Fraction(5, 6)),
    }
    corners = {(j, c): _value(_pair({"p1 J": j, "p2 Q bet": c})) for j in (0, 1) for c in (0, 1)}

    def worth(j: Fraction, c: Fraction) -> Number:
        return sum(v * (1 - abs(j - x)) * (1 - abs(c - y)) for (x, y), v in corners.items())

    def replies(jack: Fraction, call: Fraction) -> dict[str, Fraction]:
        """Each player's best rate. A player with nothing to gain stays put."""
        return {
            "jack": max(jack, Fraction(0), Fraction(1), key=lambda j: worth(j, call)),
            "call": min(call, Fraction(0), Fraction(1), key=lambda c: worth(jack, c)),
        }

    def view(jack: Fraction, call: Fraction) -> Frame:
        now, (j, c) = worth(jack, call), replies(jack, call).values()
        gains = dict(zip(_PLAYERS, [worth(j, call) - now, now - worth(jack, c)], strict=True))
        moves = [(j, call, "bluffing", j > jack), (jack, c, "calling", c > call)]
        lines, arrows = [], []
        for (who, gain), (x, y, doing, up) in zip(gains.items(), moves, strict=True):
            wish = f"would gain **{figure(gain)}** by {doing} {'more' if up else 'less'}"
            lines.append(f"{who} {wish if gain else 'is **content**'}.")
            if gain:
                turn = "up" if y > call else "down" if y < call else "right" if up else "left"
                arrows.append(
                    {"who": who, "x": x, "y": y, "x0": jack, "y0": call, "tip": f"triangle-{turn}"}
                )
        rest = "" if arrows else " **Neither wants to move: this is an equilibrium.**"
        bars = [{"who": who, "gain": gain} for who, gain in gains.items()]
        return Frame(
            f"Player 1 averages {figure(now, signed=True)} of a chip a hand.{rest}\n"
            + " ".join(lines),
            {"now": [{"x": jack, "y": call}], "arrows": arrows, "gains": bars},
        )

    def reply(name: str) -> None:
        controls[name].value = replies(*(c.value for c in controls.values()))[name]

    return Explorer(
        view,
        alt="A map of the two rates, with an arrow for each player who would gain by moving.",
        controls=controls,
        buttons=[
            button("Let player 1 reply", lambda: reply("jack")),
            button("Let player 2 reply", lambda: reply("call")),
        ],
        chart=_chase_chart(worth),
        drag=("jack", "call"),
    )


def _chase_chart(worth: Any) -> Chart:
    x = percent_axis(alt.X("x:Q", title="Player 1 bets the Jack"))
    y = percent_axis(alt.Y("y:Q", title="Player 2 calls with the Queen"))
    step, who = 1 / 24, colours("who", _PLAYERS, legend=False)
    edges = [(i * step, j * step) for i in range(24) for j in range(24)]
    tiles = plot(
        {"x": a, "y": b, "x2": a + step, "y2": b + step, "value": worth(a + step / 2, b + step / 2)}
        for a, b in edges
    )
    shade = alt.Fill("value:Q", title=["Player 1's result", "(chips a hand)"])
    shade = shade.legend(orient="right", gradientLength=255)
    shade = shade.scale(
        domain=[-0.28, float(_VALUE), 0.06], range=["#e2c06a", PAPER, "#bda3d8"], interpolate="rgb"
    )
    square = alt.layer(
        tiles.mark_rect(aria=False).encode(x, y, shade, x2="x2:Q", y2="y2:Q"),
        plot("arrows").mark_rule(strokeWidth=3).encode(x, y, who, x2="x0:Q", y2="y0:Q"),
        plot("arrows")
        .mark_point(size=180, filled=True, opacity=1)
        .encode(x, y, who, alt.Shape("tip:N").scale(None)),
        you_are_here(plot("now")).encode(x, y),
    ).properties(title="Drag the dot", width=290, height=290)
    bars = (
        plot("gains")
        .mark_bar(size=40)
        .encode(
            alt.X("who:N", title=None).axis(labelAngle=0),
            alt.Y("gain:Q", title="Gain from moving (chips a hand)").scale(domain=[0, 0.35]),
            who,
        )
    )
    both = square | bars.properties(title="Temptation", width=125, height=290)
    return both.resolve_scale(fill="independent")  # keeps the key beside the map


def floor_and_ceiling() -> Chart:
    """What each player can guarantee, as their one rate changes."""
    panels = []
    for name, bound, colour, title, axis in [
        ("p1 J", _floor, PURPLE, "Player 1's floor peaks at", "Player 1 bets the Jack"),
        ("p2 Q bet", _ceiling, GOLD, "Player 2's ceiling dips to", "Player 2 calls with the Queen"),
    ]:
        rates = [Fraction(i, 12) for i in range(13)]
        curve = plot({"rate": r, "chips": bound(_pair({name: r}))} for r in rates).encode(
            alt.X("rate:Q", title=axis).axis(format="%"),
            alt.Y("chips:Q", title="Player 1's result (chips a hand)").scale(domain=[-0.3, 0.15]),
        )
        level = plot([{"chips": _VALUE}]).mark_rule(strokeDash=[5, 4]).encode(y="chips:Q")
        panel = curve.mark_line(color=colour) + level
        panels.append(panel.properties(title=f"{title} {figure(_VALUE)}", width=280, height=200))
    return alt.hconcat(*panels).properties(
        description="Player 1's floor peaks at −1/18. Player 2's ceiling dips to the same level."
    )


def _stretched(alpha: Fraction) -> Strategy:
    """The family. Past its end, only the Jack's rate can go on rising."""
    return kuhn.equilibrium(min(alpha, _THIRD)) | kuhn.from_bet_rates({"p1 J": alpha})


def _spot(name: str) -> tuple[str, str, list[str]]:
    """An information set's card, its situation, and poker's words for its two actions."""
    _, held, *history = name.split()
    when = "facing a bet" if "bet" in history else "after a check" if history else "first to act"
    return held, when, [action_name(action, "bet" in history) for action in kuhn.ACTIONS]


def _switches(strategy: Strategy, player: int) -> dict[str, list[Number]]:
    """What `player` gains by always passing, or always betting, at one information set."""
    now = expected_value(_GAME, strategy)[player]
    return {
        name: [expected_value(_GAME, strategy | {name: {a: 1}})[player] - now for a in kuhn.ACTIONS]
        for name in _SEATS[player]
    }


def _cost_list(strategy: Strategy) -> Picture:
    body = ""
    for player, (who, colour) in enumerate(_PLAYERS.items()):
        top, gains = 14 + 164 * player, _switches(strategy, player)
        body += text(12, top, who, size=14, fill=colour, anchor="start", bold=True)
        for x, heading in [
            (170, "How often they bet or call"),
            (360, "Chips a hand, if instead they always ..."),
        ]:
            body += text(x, top, heading, size=12, fill=MUTED, anchor="start")
        order = sorted(gains, key=lambda n: (n.endswith("bet"), kuhn.CARDS.index(_spot(n)[0])))
        for i, name in enumerate(order):
            y, (held, when, verbs), rate = top + 23 * (i + 1), _spot(name), strategy[name]["bet"]
            body += card(12, y - 10, held, 15) + text(
                34, y, f"{CARD_NAMES[held]}, {when}", size=12, anchor="start"
            )
            for width, fill in [(110, FAINT), (110 * float(rate), CARD_COLOURS[held])]:
                body += shape("rect", x=170, y=y - 6, width=width, height=12, fill=fill)
            body += text(286, y, f"{float(rate):.0%}", size=12, anchor="start")
            for x, verb, gain in zip((360, 540), verbs, gains[name], strict=True):
                width, fill = 680 * float(abs(gain)), PINK if gain > 0 else FAINT
                body += shape("rect", x=x - 4, y=y - 9, width=width, height=18, fill=fill)
                change = f"{'gains' if gain > 0 else 'costs'} {figure(abs(gain))}"
                words, ink = (f"{verb}: {change}", INK) if gain else (f"{verb}: no change", MUTED)
                body += text(x, y, words, size=12, anchor="start", fill=ink, bold=gain > 0)
    return Picture(
        WIDTH,
        332,
        body,
        "The cost of every switch, in chips a hand, at all twelve information sets.",
    )


def family() -> Explorer:
    """The cost of every deviation, along the family and past its end."""
    alpha = rate_slider("α, player 1 bets the Jack", Fraction(1, 6), steps=18, top=Fraction(1, 2))
    lines = {
        "against player 2's equilibrium strategy": _value,
        "against a best reply (the floor)": _floor,
    }
    rows = [
        {"alpha": a, "line": line, "chips": result(_stretched(a))}
        for _, a in alpha.options
        for line, result in lines.items()
    ]

    @cache
    def view(alpha: Fraction) -> Frame:
        strategy = _stretched(alpha)
        value, floor = _value(strategy), _floor(strategy)
        verdict = (
            f"But the Kings have run out, and a best reply **gains {figure(value - floor)}**."
            if floor < value
            else "**No switch gains anything**, for either player."
        )
        return Frame(
            f"With α = {alpha}, player 1 averages **{figure(value)}** of a chip a hand.\n{verdict}",
            {"now": [row for row in rows if row["alpha"] == alpha]},
            _cost_list(strategy),
        )

    x = alt.X("alpha:Q", title="α, how often player 1 bets the Jack").axis(format="%")
    y = alt.Y("chips:Q", title=["Player 1's result", "(chips a hand)"]).scale(domain=[-0.12, -0.03])
    colour = colours("line", dict(zip(lines, [GOLD, PURPLE], strict=True)))
    chart = alt.layer(
        plot(rows).mark_line(opacity=0.85).encode(x, y, colour),
        guide("every King is bet", x=1 / 3),
        plot("now").mark_circle(size=130, opacity=1).encode(x, y, colour),
    ).properties(width=610, height=110)
    return Explorer(
        view,
        alt="The cost of each deviation, and player 1's floor, as α changes.",
        controls={"alpha": alpha},
        chart=chart,
    )


def match_up() -> Explorer:
    """A strategy for each seat: their result, between the floor and the ceiling."""
    styles: list[dict[str, dict[str, Number]]] = [
        {"Equilibrium": {}, "Honest": {"p1 J": 0}, "Bluffs every Jack": {"p1 J": 1}},
        {"Equilibrium": {}, "Honest": {"p2 J pass": 0}, "Bluffs every Jack": {"p2 J pass": 1}},
    ]
    for seat, style in zip(_SEATS, styles, strict=True):
        style["Coin flips"] = dict.fromkeys(seat, Fraction(1, 2))

    def view(first: str, second: str) -> Frame:
        strategy = _pair(styles[0][first] | styles[1][second])
        low, now, high = _floor(strategy), _value(strategy), _ceiling(strategy)
        marks = {"Player 1's floor": low, "Their result": now, "Player 2's ceiling": high}
        return Frame(
            f"Player 1 averages **{figure(now, signed=True)}** of a chip a hand. "
            f"The best-reply gain, from floor to ceiling, is **{figure(high - low)}**.",
            {
                "marks": [
                    {"mark": m, "chips": v, "label": figure(v, signed=True)}
                    for m, v in marks.items()
                ],
                "gap": [{"chips": low, "high": high}],
            },
        )

    palette = {"Player 2's ceiling": GOLD, "Their result": INK, "Player 1's floor": PURPLE}
    x = alt.X("chips:Q", title="Player 1's result (chips a hand)").scale(domain=[-0.5, 0.6])
    marks = plot("marks").encode(x, alt.Y("mark:N", title=None).scale(domain=list(palette)))
    chart = alt.layer(
        plot("gap").mark_rect(color=FAINT, opacity=0.6).encode(x, x2="high:Q"),
        plot([{"chips": _VALUE}]).mark_rule(strokeDash=[5, 4]).encode(x),
        marks.mark_circle(size=170, opacity=1).encode(colours("mark", palette, legend=False)),
        marks.mark_text(align="left", dx=11).encode(text="label:N"),
    ).properties(
        title="The grey band is the best-reply gain; the dashes mark the value",
        width=560,
        height=110,
    )
    controls = {
        "first": choice("Player 1", list(styles[0])),
        "second": choice("Player 2", list(styles[1])),
    }
    controls["first"].value = "Bluffs every Jack"
    return Explorer(
        view,
        alt="The floor, result and ceiling of a pair of strategies.",
        controls=controls,
        chart=chart,
    )


@exercise
def check_gain(answer: Any) -> str:
    """Exercise 3.1: the best-reply gain of coin flips and a player 2 who always bets or calls."""
    pair = uniform(_GAME) | kuhn.from_bet_rates(dict.fromkeys(_SEATS[1], 1))
    low, now, high = _floor(pair), _value(pair), _ceiling(pair)
    if close(answer, high - low):
        return f"Player 1 could gain {high - now} and player 2 {now - low}: the whole gap."
    slips = {
        high + low: "Mind the sign: the floor is below zero, and you want a distance.",
        low - high: "A gain is never below zero. Subtract the other way round.",
        (high - low) / 2: "That is the average over the seats. The best-reply gain is their sum.",
        high - now: "That is player 1's gain alone. Player 2 can switch too.",
        now - low: "That is player 2's gain alone. Player 1 can switch too.",
    }
    otherwise = "Find how far player 1 could push the result up, and player 2 down. Add the two."
    raise Wrong(diagnose(answer, slips, otherwise))


@exercise
def check_small_bet(answer: Any) -> str:
    """Exercise 3.2: the calling rate that leaves the Jack indifferent to a half-chip bet."""
    game, call = kuhn.game(bet=Fraction(1, 2)), probability(answer)
    check, bet = (_value(_pair({"p1 J": j, "p2 Q bet": call}), game) for j in (0, 1))
    edge = len(kuhn.CARDS) * (bet - check)  # for each Jack held, not for each hand dealt
    if abs(edge) <= 2 * _ROUNDING:
        return "Bluffing and checking now pay the same. A cheaper bluff has to be called more."
    better, mend = ("better", "more") if edge > 0 else ("worse", "less")
    raise Wrong(
        f"At that rate a Jack does {figure(abs(edge))} of a chip {better} by bluffing than by "
        f"checking. The Queen must call {mend} often."
    )


def _player_1(answer: Any) -> Strategy:
    """The reader's six rates, facing player 2's equilibrium strategy."""
    if not isinstance(answer, Mapping):
        raise Wrong("Give a dictionary with a rate for each of player 1's information sets.")
    if unknown := [name for name in answer if name not in _SEATS[0]]:
        raise Wrong(
            f"{unknown[0]!r} is not one of player 1's six. {suggest(unknown[0], _SEATS[0])}"
        )
    if missing := [name for name in _SEATS[0] if name not in answer]:
        raise Wrong(f"There is no rate for {missing[0]!r}.")
    return _pair({name: probability(rate) for name, rate in answer.items()})


def _best_switch(strategy: Strategy, player: int) -> str:
    gains = _switches(strategy, player)
    gain, name, i = max((row[i], name, i) for name, row in gains.items() for i in (0, 1))
    held, when, verbs = _spot(name)
    return (
        f"player {player + 1} gains {figure(gain, 4)} if the {CARD_NAMES[held]}, {when}, "
        f"always {verbs[i]}s"
    )


@exercise
def check_equilibrium(answer: Any) -> str:
    """Exercise 3.3: any equilibrium strategy for player 1."""
    strategy = _player_1(answer)
    floor = _floor(strategy)
    if _VALUE - floor <= _ROUNDING:
        near = "" if floor == _VALUE else ", to within rounding"
        alpha = figure(strategy["p1 J"]["bet"])
        return f"That is the member with α = {alpha}. Its floor is {figure(_VALUE)}{near}."
    advice = " If you rounded a rate, give it as a fraction." * (_VALUE - floor < 10 * _ROUNDING)
    culprit = 0 if _VALUE - _value(strategy) > _ROUNDING else 1
    raise Wrong(
        f"Its floor is {figure(floor, 4)}, below the value. Starting from your rates and "
        f"player 2's equilibrium ones, {_best_switch(strategy, culprit)}.{advice}"
    )


@exercise
def check_floor_formula(answer: Any) -> str:
    """Exercise 3.4: the floor past the end of the family."""
    symbols: set[Any] = getattr(answer, "free_symbols", set())
    if len(symbols) > 1 or {str(symbol) for symbol in symbols} - {"α", "alpha"}:
        raise Wrong(
            "The formula should have alpha in it and no other letter. Fix player 2's rates."
        )
    alpha = next(iter(symbols), sympy.Symbol("α"))
    reply = best_reply(_GAME, _pair({"p1 J": 1}), 1).strategy
    if same_formula(answer, _value(_pair({"p1 J": alpha}) | reply)):
        return "Past the end of the family, every extra bluff lowers the floor at a steady rate."
    if same_formula(answer, _VALUE):
        raise Wrong("That is the result if player 2 stays put. A best reply changes one rate.")
    if same_formula(answer, -_value(_pair({"p1 J": alpha}) | reply)):
        raise Wrong("That is what player 2 wins. The floor is counted for player 1.")
    half = Fraction(1, 2)
    raise Wrong(
        f"Test it at two points. The floor is {figure(_VALUE)} at α = 1/3, and "
        f"{figure(_floor(_stretched(half)))} at α = {half}, with a straight line between."
    )


@exercise
def check_impostor(answer: Any) -> str:
    """Exercise 3.5: a strategy that earns the value from the equilibrium, and has a low floor."""
    strategy = _player_1(answer)
    value, floor = _value(strategy), _floor(strategy)
    if _VALUE - value > _ROUNDING:
        raise Wrong(
            f"It earns only {figure(value, 4)} from the equilibrium, so it fails the test: "
            f"{_best_switch(strategy, 0)}."
        )
    if floor > -_THIRD + _ROUNDING:
        raise Wrong(f"It earns the value, but its floor is still {figure(floor)}. Make it worse.")
    return f"It earns {figure(value)} from the equilibrium, and {figure(floor)} from a best reply."
