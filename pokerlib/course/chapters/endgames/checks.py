"""The checks of the exercises in notebook 12."""

from typing import Any

from pokerlib.course.chapters.endgames.river import (
    BOARD,
    LIVE,
    POLARISED,
    POT,
    calling_with,
    straights_against,
)
from pokerlib.course.exercises import Wrong, close, exercise, number, probability
from pokerlib.holdem import Range, pot_odds, solve_river


@exercise
def check_price(answer: Any) -> str:
    """Exercise 12.1: the equity that the big blind needs, with stacks of 5."""
    equity, stack = probability(answer), 5
    if close(equity, pot_odds(pot=stack + 1, call=stack - 1)):
        return "The call costs 4 and makes a pot of 10. Short stacks call with underdogs."
    if close(equity, 0.5):
        raise Wrong("That would be so if folding were free, but a fold loses the big blind.")
    raise Wrong(
        f"With that equity a call averages {float((2 * equity - 1) * stack):+.2f} big blinds, and "
        "a fold averages -1. At the break-even point the two are equal."
    )


@exercise
def check_bluffs(answer: Any) -> str:
    """Exercise 12.2: the bluffs that go with the straights in a bet of 300."""
    bluffs, bet, straights = number(answer), 300, straights_against("AsQh")
    if bluffs < 0:
        raise Wrong("A number of combinations cannot be negative.")
    if close(bluffs, straights * bet / (POT + bet), 0.01):
        return "Twelve bluffs among 28 bets is 3/7, which is just the price of a call."
    if any(close(bluffs, n * bet / (POT + 2 * bet), 0.05) for n in (1, straights, 32)):
        raise Wrong("The formula gives a share of all the bets, bluffs included. Solve for them.")
    call = (bluffs * (POT + bet) - straights * bet) / (bluffs + straights)
    raise Wrong(
        f"Then a call averages {float(call):+.1f} chips, so a best reply always "
        f"{'calls' if call > 0 else 'folds'}. Make it break even."
    )


@exercise
def check_blocker_bluff(answer: Any) -> str:
    """Exercise 12.3: what a bluff of 200 wins with Ks5s."""
    rates = Range({"KQ": 2 / 3}), Range("AQ, KQ")
    calls, hands = (r.without(BOARD + "Ks5s").weights.sum() for r in rates)
    if close(answer, POT - (POT + 200) * calls / hands, 0.3):
        return "The king removes three hands that might call and none that fold, so it bluffs well."
    if close(answer, 0):
        raise Wrong("That is what 54 wins. Your king changes how many KQ player 2 can hold.")
    if close(answer, POT - (POT + 200) * calls / len(rates[1].without(BOARD))):
        raise Wrong("You have the calls right. But your king also shrinks their whole range.")
    raise Wrong(
        "Count the AQ and the KQ that are left, and remember that KQ calls only some of the time. "
        "You win 100 after a fold and lose 200 after a call."
    )


@exercise
def check_better_half(answer: Any) -> str:
    """Exercise 12.4: player 1's value if AQ calls a bet of 100 and KQ folds."""
    chips = number(answer)

    def value(calls: str) -> float:
        lock = calling_with(calls, [100])
        ranges = [POLARISED, "AQ, KQ"]
        return solve_river(BOARD, ranges, bets=[1], raises=[], lock=lock).values[0]

    right = value("AQ")
    if close(chips, right, 0.3):
        return "Bluffs still break even, but the straights are now paid 12 times in 21, not 9."
    if close(chips, POT - right, 0.3):
        raise Wrong("That is player 2's value. Player 1's comes first in `values`.")
    if close(chips, value("KQ"), 0.3):
        raise Wrong("That is the value when KQ does the calling, as in the equilibrium.")
    raise Wrong("Check that the only bet is 100, that nobody can raise, and that KQ always folds.")


@exercise
def check_calling_range(answer: Any) -> str:
    """Exercise 12.5: a calling range that holds player 1 to 47.5 chips."""
    hands = Range(answer).without(BOARD)
    river = solve_river(
        BOARD,
        ["random", "random"],
        bets=[1],
        raises=[],
        target_share=0.0005,
        lock=calling_with(hands, [100]),
    )
    share = hands.weights.sum() / LIVE.sum()
    report = f"You call with {share:.0%} of hands, and player 1 makes {river.values[0]:.1f} chips."
    if round(river.values[0], 1) <= 47.5:
        return report
    if share < 0.45:
        raise Wrong(f"{report} You fold so often that bluffs make a profit.")
    if share > 0.55:
        raise Wrong(f"{report} You call so often that good hands are paid too well.")
    raise Wrong(f"{report} That is about often enough, so look at which hands do the calling.")
