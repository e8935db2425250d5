"""Chapter 4: Bet size and bigger decks."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any

import altair as alt
import sympy

from pokerlib import kuhn
from pokerlib.course.charts import rate_bars, rate_rows, you_are_here
from pokerlib.course.controls import choice, slider
from pokerlib.course.drawing import Picture, card, shape, text
from pokerlib.course.exercises import Wrong, close, exercise, number, probability, same_formula
from pokerlib.course.explorer import Explorer, Frame
from pokerlib.course.theme import (
    FAINT,
    GOLD,
    INK,
    MUTED,
    PURPLE,
    WIDTH,
    Chart,
    colours,
    guide,
    plot,
)
from pokerlib.course.words import figure
from pokerlib.games import Game, load_game
from pokerlib.games.strategy import Strategy
from pokerlib.games.tree import Number
from pokerlib.solvers import best_reply, best_reply_gain, expected_value, solve_exact
from pokerlib.solvers.exact import ExactSolution

BETS = [Fraction(i, 12) for i in range(1, 31)]
_TURNS = {  # {} stands for the card
    "p1 {}": "Player 1 bets",
    "p2 {} bet": "Player 2 calls",
    "p2 {} pass": "Player 2 bets after a check",
    "p1 {} pass bet": "Player 1 calls after checking",
}
_LEFT, _SPAN = 24, WIDTH - 48  # of a strip of cards, in pixels
_BET_AXIS = alt.X("bet:Q", title="Bet size b (chips)")


def bet_explorer() -> Explorer:
    """Kuhn poker at each bet size, from the solver."""
    solved = {bet: solve_exact(kuhn.game(bet=bet)) for bet in BETS}
    # Where there is a choice of equilibria, show the same one whatever the solver found.
    chosen: dict[Fraction, Strategy] = {bet: found.strategy for bet, found in solved.items()}
    chosen[Fraction(1)] = kuhn.equilibrium(Fraction(1, 6))
    for bet in BETS[BETS.index(Fraction(2)) :]:
        bluffs = bet / (bet + 2) if bet == 2 else 0
        quiet = {"p2 J pass": bluffs, "p2 Q bet": 0, "p1 Q pass bet": 0}
        chosen[bet] = kuhn.equilibrium(0) | kuhn.from_bet_rates(quiet)
    spots = {
        "p1 K": "Player 1 bets the King",
        "p1 J": "Player 1 bluffs the Jack",
        "p1 Q pass bet": "Player 1 calls with the Queen",
        "p2 J pass": "Player 2 bluffs the Jack",
        "p2 Q bet": "Player 2 calls with the Queen",
    }

    def view(bet: Fraction) -> Frame:
        value, strategy = solved[bet].value, chosen[bet]
        if bet < 1:
            story = "Player 1 bets every King."
        elif bet == 1:
            story = "Player 1 has the family of chapter 3. This is the member with α = 1/6."
        elif bet <= 2:
            story = "Player 1 checks every card, even the King."
        else:
            story = "Nobody bluffs and no Queen calls. The King may bet or check."
        gain = best_reply_gain(kuhn.game(bet=bet), strategy)
        return Frame(
            f"**{story}**\nThe value is {figure(value, 4)} of a chip a hand. "
            f"Best-reply gain: {gain}.",
            {"rates": rate_rows(strategy, spots), "now": [{"bet": bet, "value": value}]},
        )

    y = alt.Y("value:Q", title="Value (chips a hand)").scale(domain=[-0.06, 0.005], nice=False)
    curve = plot({"bet": bet, "value": found.value} for bet, found in solved.items())
    dot = you_are_here(plot("now"))
    values = (curve.mark_line(point=True) + dot).encode(_BET_AXIS, y)
    rates = rate_bars(spots, numbered=True)
    return Explorer(
        view,
        alt="Kuhn poker's value at each bet size, and the equilibrium rates at one of them.",
        controls={"bet": slider("Bet size b (chips)", BETS, Fraction(1))},
        chart=values.properties(title="Value to player 1", width=240, height=190)
        | rates.properties(title="An equilibrium", width=170, height=190),
    )


def _pour(total: Number, rooms: Sequence[Number]) -> list[Fraction]:
    """The share of each room that is filled by pouring `total` into them in order."""
    shares = []
    for room in rooms:
        shares.append(Fraction(min(room, total) / room if room else total > 0))
        total -= min(room, total)
    return shares


def tidy(strategy: Strategy, cards: int) -> Strategy:
    """The same amounts of bluffing, betting and calling, moved to the ends of the deck.

    A bet in the lower half of the deck counts as a bluff. The result need not be an
    equilibrium just because `strategy` is, so measure its best-reply gain.
    """
    deck = range(1, cards + 1)
    rates: dict[str, Fraction] = {}
    for turn in (turn for turn in _TURNS if turn.format(1) in strategy):
        low = 0 if turn.endswith("bet") else cards // 2
        for part in deck[:low], deck[low:][::-1]:
            before, after = [Fraction(1)] * len(part), [Fraction(1)] * len(part)
            if turn == "p1 {} pass bet":  # only the cards that checked get this far
                before = [strategy[f"p1 {c}"]["pass"] for c in part]
                after = [1 - rates[f"p1 {c}"] for c in part]
            names = [turn.format(c) for c in part]
            total = sum(strategy[n]["bet"] * r for n, r in zip(names, before, strict=True))
            rates |= zip(names, _pour(total, after), strict=True)
    return kuhn.from_bet_rates(rates)


@cache
def _solved(name: str, cards: int, bet: Number) -> tuple[Game, ExactSolution]:
    game = load_game(name, CARDS=cards, BET=bet)
    return game, solve_exact(game)


def _strips(strategy: Strategy, cards: int, marks: Sequence[Sequence[Number]] = ()) -> Picture:
    """A bar for each card at each turn. `marks` has the thresholds to draw on each strip."""
    body, top, step, tall = "", 0, _SPAN / cards, 50
    for row, turn in enumerate(turn for turn in _TURNS if turn.format(1) in strategy):
        body += text(_LEFT, top + 16, _TURNS[turn], anchor="start", bold=True)
        top += 30
        for c in range(1, cards + 1):
            rate, x = strategy[turn.format(c)]["bet"], _LEFT + step * (c - 1)
            if turn == "p1 {} pass bet" and strategy[f"p1 {c}"]["bet"] == 1:
                body += text(x + step / 2, top + tall / 2, "has bet", size=10, fill=MUTED)
                continue
            box, high = {"x": x + 1, "width": step - 2}, tall * float(rate)
            body += shape("rect", y=top, height=tall, fill=FAINT, opacity=0.5, **box)
            colour = PURPLE if turn.startswith("p1") else GOLD
            body += shape("rect", y=top + tall - high, height=high, fill=colour, **box)
        for mark in marks[row] if marks else ():
            x = _LEFT + _SPAN * float(mark)
            ends = {"x1": x, "x2": x, "y1": top - 4, "y2": top + tall + 6}
            body += shape("line", stroke="white", stroke_width=4, **ends)
            body += shape("line", stroke=INK, stroke_width=2, stroke_dasharray="5 3", **ends)
            body += text(x, top + tall + 15, figure(mark), size=12)
        top += tall + (18 if marks else 0)
    wide = min(32, step - 3)
    for c in range(cards):
        body += card(_LEFT + step * (c + 0.5) - wide / 2, top + 10, str(c + 1), wide)
    key = "One bar a card, worst on the left. A full bar means always, and an empty one never."
    body += text(WIDTH / 2, top + 70, key, size=12, fill=MUTED)
    return Picture(WIDTH, top + 84, body, f"How often each of {cards} cards bets and calls.")


def decks() -> Explorer:
    """Kuhn poker with more cards: a tidy equilibrium, or the one that the solver found."""
    sizes, frames = range(3, 17), {}
    for cards in sizes:
        game, found = _solved("kuhn_n", cards, 1)
        for neat, strategy in [(True, tidy(found.strategy, cards)), (False, found.strategy)]:
            frames[cards, neat] = Frame(
                f"With {cards} cards the value is **{figure(found.value, 4)}** of a chip a hand. "
                f"The best-reply gain is **{best_reply_gain(game, strategy)}**.",
                picture=_strips(strategy, cards),
            )
    controls = {
        "cards": slider("Cards in the deck", sizes, 13),
        "neat": choice("Equilibrium", {"Tidied": True, "As the solver left it": False}),
    }
    return Explorer(
        lambda cards, neat: frames[cards, neat],
        alt="Which cards bet and call in Kuhn poker with a bigger deck.",
        controls=controls,
    )


def _calling_edge(y: Number, low: Number, high: Number) -> Number:
    """What calling a bet of 1 gains over folding, with the card y in von Neumann's game."""
    beaten = min(y, low) + max(y - high, 0)
    return 3 * beaten - (low + 1 - high - beaten)


def _floor(low: Number, high: Number) -> Number:
    """Player 1's result if every bet were folded to, less what the best calls take back."""
    result = low + 1 - high + (high - low) * (high + low - 1)
    for left, right in pairwise([0, low, high, 1]):
        start, end = _calling_edge(left, low, high), _calling_edge(right, low, high)
        if end > 0:  # the edge is a straight line that never falls: add its area above zero
            mean = (start + end) / 2 if start >= 0 else end**2 / (2 * (end - start))
            result -= mean * (right - left)
    return result


def thresholds() -> Explorer:
    """The reader's two thresholds in von Neumann's game, against a best reply."""
    grid = [Fraction(i, 20) for i in range(21)]
    lows, highs = grid[:11], grid[10:]
    best = max(_floor(low, high) for low in lows for high in highs)
    plans = {"bluff": "#b79fd4", "check": FAINT, "value bet": PURPLE}

    def view(low: Fraction, high: Fraction) -> Frame:
        floor, middle = _floor(low, high), _calling_edge(low, low, high)
        reply = "folds" if middle < 0 else "calls" if middle > 0 else "is indifferent"
        story = f"With a card between your bluffs and your value bets, player 2 **{reply}**."
        if high - low == 1:
            story = "You never bet, so player 2 has nothing to decide."
        verdict = "**No setting does better.**" if floor == best else "You can do better."
        cuts = [0, low, high, 1]
        bands = zip(plans, pairwise(cuts), strict=True)
        return Frame(
            f"{story}\nYour floor is **{figure(float(floor), 5, signed=True)}** of a chip a hand. "
            + verdict,
            {
                "bands": [{"plan": plan, "card": a, "end": z} for plan, (a, z) in bands],
                "edge": [{"card": y, "chips": _calling_edge(y, low, high)} for y in cuts],
            },
        )

    x = alt.X("card:Q").scale(domain=[0, 1])
    y = alt.Y("chips:Q", title="Edge of calling (chips a hand)").scale(domain=[-1, 3])
    bands = plot("bands").mark_rect().encode(x.title("Your card"), colours("plan", plans), x2="end")
    edge = plot("edge").mark_line(color=GOLD).encode(x.title("Player 2's card"), y)
    edge += guide("call above this line, fold below it", y=0)
    controls = {
        "low": slider("You bluff below", lows, 0, lambda t: f"{float(t):.2f}"),
        "high": slider("You value bet above", highs, highs[0], lambda t: f"{float(t):.2f}"),
    }
    return Explorer(
        view,
        alt="Your plan for each card from 0 to 1, and what calling gains for player 2.",
        controls=controls,
        chart=bands.properties(width=600, height=32)
        & edge.properties(title="What player 2 gains by calling", width=600, height=190),
    )


def big_decks(formulas: Mapping[Any, Any], value: Any) -> Explorer:
    """Tidy equilibria when a check ends the hand, under von Neumann's thresholds.

    `formulas` has the bluffing, calling and value betting thresholds; they and `value` are
    formulas in the bet size.
    """
    (b,) = value.free_symbols
    sizes, bets, frames = [3, 5, 8, 13, 24], [Fraction(1, 2), Fraction(1), Fraction(2)], {}
    for bet in bets:
        low, call, high = sorted(formula.subs(b, bet) for formula in formulas.values())
        for cards in sizes:
            game, found = _solved("half_street", cards, bet)
            strategy = tidy(found.strategy, cards)
            frames[cards, bet] = Frame(
                f"With {cards} cards the value is **{figure(float(found.value), 4)}** of a chip a "
                f"hand. Von Neumann's is **{figure(float(value.subs(b, bet)), 4)}**, and the "
                f"dashes are his thresholds. Best-reply gain: {best_reply_gain(game, strategy)}.",
                picture=_strips(strategy, cards, [[low, high], [call]]),
            )
    controls = {
        "cards": slider("Cards in the deck", sizes, 13),
        "bet": choice("Bet size b (chips)", {str(bet): bet for bet in bets}),
    }
    controls["bet"].value = bets[1]
    return Explorer(
        lambda cards, bet: frames[cards, bet],
        alt="Which cards bet and call when a check ends the hand, with von Neumann's thresholds.",
        controls=controls,
    )


def two_limits() -> Chart:
    """The value of both games as the deck grows."""
    names = {"half_street": "A check ends the hand", "kuhn_n": "Kuhn's rules"}
    rows = [
        {"cards": cards, "rules": rules, "value": _solved(name, cards, 1)[1].value}
        for name, rules in names.items()
        for cards in [*range(3, 17), 24]
    ]
    lines = plot(rows).encode(
        alt.X("cards:Q", title="Cards in the deck").scale(domain=[0, 25]),
        alt.Y("value:Q", title="Value to player 1 (chips a hand)").scale(domain=[-0.08, 0.12]),
        colours("rules", dict(zip(names.values(), [PURPLE, INK], strict=True))),
    )
    chart = guide("1/10", y=1 / 10) + guide("−1/18", y=-1 / 18) + lines.mark_line(point=True)
    return chart.properties(
        title="One rule, two limits (a bet of one chip)",
        description="As the deck grows, the value nears 1/10 if a check ends the hand, "
        "and -1/18 under Kuhn's rules.",
    )


@exercise
def check_worst_bet(answer: Any) -> str:
    """Exercise 4.1: the bet size that is worst for player 1 in Kuhn poker."""
    bet = number(answer)
    if bet <= 0:
        raise Wrong("Give the size of the bet, not the value. A bet is more than 0 chips.")
    values = {size: solve_exact(kuhn.game(bet=size)).value for size in BETS}
    worst = min(values, key=values.__getitem__)
    if close(bet, worst):
        return "The lowest point is the corner where two pieces meet, and no slope is zero there."
    if close(bet, 2 * 2**0.5 - 2, 0.01):
        raise Wrong("The middle formula is flat there. But does it apply to a bet of that size?")
    value = solve_exact(kuhn.game(bet=bet)).value
    way = "bigger" if bet < worst else "smaller"
    raise Wrong(f"That bet makes the value {figure(value, 4)}. A {way} one can make it lower.")


@exercise
def check_river(bluff_share: Any, call_rate: Any) -> str:
    """Exercise 4.2: the clairvoyance ratios for a bet of 30 into a pot of 60."""
    pot, bet = 60, 30
    share, calls = probability(bluff_share), probability(call_rate)
    found = solve_exact(load_game("clairvoyance", ANTE=pot // 2, BET=bet)).strategy
    jacks = found["p1 J"]["bet"]
    if close(share, jacks):
        raise Wrong("That is bluffs for each value bet. The question asks for a share of all bets.")
    if not close(share, jacks / (jacks + found["p1 K"]["bet"])):
        edge = share * (pot + bet) - (1 - share) * bet
        raise Wrong(
            f"With that share of bluffs, a call does {figure(float(abs(edge)), 1)} chips "
            f"{'better' if edge > 0 else 'worse'} than a fold. It should do the same."
        )
    if not close(calls, found["p2 bet"]["bet"]):
        edge = (1 - calls) * pot - calls * bet
        raise Wrong(
            f"The share is right. But at that calling rate a bluff does "
            f"{figure(float(abs(edge)), 1)} chips {'better' if edge > 0 else 'worse'} than a check."
        )
    return "Only the bet's size beside the pot matters. This is the game with b = 1."


@exercise
def check_clairvoyant_value(answer: Any) -> str:
    """Exercise 4.3: the value of the clairvoyance game, as a formula in b."""
    b, bluff, call = sympy.symbols("b α c", positive=True)
    king, jack = 1 + call * b, -1 + bluff * (2 - call * (2 + b))
    (calls,) = sympy.solve(jack.diff(bluff), call)
    value = sympy.factor(((king + jack) / 2).subs(call, calls))
    if same_formula(answer, value):
        return "It rises with b for ever. A player who knows who is ahead should bet all they can."
    for slip, why in [
        (2 * value, "Each card comes half of the time. Average the two; do not add them."),
        (-value, "That is what player 2 wins. The value is counted for player 1."),
        (king.subs(call, calls), "That is what the King wins. Half of the hands are Jacks."),
    ]:
        if same_formula(answer, slip):
            raise Wrong(why)
    raise Wrong(
        "Find what the King wins and what the Jack wins, as formulas with b and no other letter. "
        "As the bet shrinks to nothing, their average should go to 0."
    )


@exercise
def check_untidy(answer: Any) -> str:
    """Exercise 4.4: equilibrium calls with ten cards, some card calling more than a better one."""
    cards = 10
    if not isinstance(answer, list | tuple) or len(answer) != cards:
        raise Wrong(f"Give a list of {cards} calling rates, from card 1 up to card {cards}.")
    rates = [probability(rate) for rate in answer]
    game, found = _solved("half_street", cards, 1)
    calls = kuhn.from_bet_rates({f"p2 {c} bet": rate for c, rate in enumerate(rates, 1)})
    reply = best_reply(game, calls, 0)
    if reply.value - found.value > 1e-4:
        bets = [str(c) for c in range(1, cards + 1) if reply.strategy[f"p1 {c}"]["bet"]]
        raise Wrong(
            f"A best reply bets {'cards ' + ', '.join(bets) if bets else 'no card'} and wins "
            f"{figure(reply.value, 4)}, which is {figure(reply.value - found.value, 4)} more than "
            "the value."
        )
    if rates == sorted(rates):
        raise Wrong("That is safe, but tidy. Make some card call more often than a better one.")
    worth = expected_value(game, found.strategy | calls)[0]
    return (
        f"Untidy, and still safe. Against an equilibrium player 1 it concedes {figure(worth, 4)}."
    )
