"""The checks of the exercises in notebook 10."""

from fractions import Fraction
from math import comb
from typing import Any

from pokerlib import holdem
from pokerlib.course.exercises import Wrong, close, exercise, number, one_of
from pokerlib.course.words import figure
from pokerlib.holdem import Range


@exercise
def check_showdown(answer: Any) -> str:
    """Exercise 10.1."""
    first, second = (holdem.evaluate(f"{hand} Ks Kd 9c 9h 5s") for hand in ("4c 4d", "Qh 2c"))
    winner = "player 1" if first > second else "player 2" if second > first else "split"
    given = f"player {answer}" if str(answer) in ("1", "2") else answer
    given = one_of(given, ["player 1", "player 2", "split"])
    if given == winner:
        return f"Player 1 has {first.cards}, and player 2 has {second.cards}."
    if given == "split":
        raise Wrong("They share two pair, but a hand has five cards. What is each one's fifth?")
    raise Wrong("Only five cards count, so there is no three pair. Do the fours play at all?")


@exercise
def check_short_deck(flushes: Any, full_houses: Any) -> str:
    """Exercise 10.2."""
    suited, houses = 4 * comb(9, 5), 9 * comb(4, 3) * 8 * comb(4, 2)
    plain = suited - 4 * 6
    if number(flushes) != plain:
        slips = {
            suited: "That includes the straight flushes. Take them away.",
            plain + 4: "The ace also plays low, in A 6 7 8 9, so there are six runs.",
            plain // 4: "That is one suit. There are four.",
        }
        raise Wrong(slips.get(int(number(flushes)), "For flushes, choose 5 of a suit's 9 cards."))
    if number(full_houses) == houses // 2:
        raise Wrong("Three aces and two kings is not three kings and two aces: count both.")
    if number(full_houses) != houses:
        raise Wrong("The flushes are right. A full house needs one of 9 ranks, then another.")
    return f"{plain} flushes and {houses:,} full houses. Here the flush deserves to rank higher."


@exercise
def check_implied(answer: Any) -> str:
    """Exercise 10.3."""
    chance = Fraction(len(holdem.outs("6c 5c", ["Ad Ah"], "9s 8d 2h Kc")), 44)
    needed = holdem.implied_odds(80, 20, chance)
    if close(answer, needed, 0.5):
        return f"With {chance * 44} outs in 44 cards, you need {needed} more chips when you hit."
    if close(answer, holdem.implied_odds(60, 20, chance), 0.5):
        raise Wrong("Their bet is part of what you win, so the pot is more than 60.")
    if close(answer, -holdem.call_value(80, 20, chance), 0.1):
        raise Wrong("That is the average loss. You must make it all up on the rivers that you hit.")
    worth = holdem.call_value(80, 20, chance, number(answer))
    raise Wrong(f"With that, a call is worth {figure(float(worth), 1, signed=True)} chips, not 0.")


@exercise
def check_blocked(answer: Any) -> str:
    """Exercise 10.4."""
    theirs = Range("QQ+, AK")
    left = theirs.without("As Kd")
    queens = len(Range("QQ"))
    if close(answer, Fraction(queens, len(left)), 0.005):
        return f"Your cards cut {len(theirs)} combinations to {len(left)}, and {queens} are queens."
    if close(answer, Fraction(queens, len(theirs)), 0.005):
        raise Wrong("That is the chance before you look at your cards. They cannot hold yours.")
    if close(answer, Fraction(1, 4), 0.005):
        raise Wrong("The four names are not equally likely. Count the combinations of each.")
    raise Wrong("Three aces and three kings are left. Count AA, KK, QQ and AK from those.")


@exercise
def check_circle(answer: Any) -> str:
    """Exercise 10.5."""
    if not isinstance(answer, list | tuple) or len(answer) != 3:
        raise Wrong('Give a list of three hands, such as ["AA", "KQs", "72o"].')
    for hand in answer:
        if sum(share > 0 for share in Range(hand).cells().values()) != 1:
            raise Wrong(f"{hand!r:.40} is not one cell of the grid. Write AKs or AKo, not AK.")
    pairs = [(answer[i], answer[(i + 1) % 3]) for i in range(3)]
    shares = [holdem.equity(pair).shares[0] for pair in pairs]
    report = "; ".join(
        f"{a} has {s:.2%} against {b}" for (a, b), s in zip(pairs, shares, strict=True)
    )
    if min(shares) > 0.5 + 1e-9:
        return f"{report}. Whichever your opponent picks, you can pick a better one."
    raise Wrong(f"{report}. Each must have more than 50% against the next.")
