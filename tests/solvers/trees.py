"""Random games with hidden moves and perfect recall."""

from fractions import Fraction

from hypothesis import strategies as st

from pokerlib.games import Chance, Decision, Game, Terminal


@st.composite
def games(draw, players=2, constant_sum=True):
    widths = {}

    def grow(depth, memories):
        if depth == 0 or (depth < 3 and draw(st.integers(0, 4)) == 0):
            payoffs = [draw(st.integers(-5, 5)) for _ in range(players)]
            if constant_sum:
                payoffs[-1] = 3 - sum(payoffs[:-1])
            return Terminal(tuple(payoffs))
        actor = draw(st.integers(-1, players - 1))  # -1 is chance
        width = draw(st.integers(1, 3))
        if actor >= 0:
            width = widths.setdefault(memories[actor], width)
        watchers = {actor} | draw(st.sets(st.integers(0, players - 1)))
        names = tuple("abc"[:width])
        children = tuple(
            grow(
                depth - 1,
                [f"{m} {actor}{n}" if p in watchers else m for p, m in enumerate(memories)],
            )
            for n in names
        )
        if actor >= 0:
            return Decision(actor, memories[actor], names, children)
        weights = [draw(st.integers(1, 4)) for _ in names]
        return Chance(names, tuple(Fraction(w, sum(weights)) for w in weights), children)

    return Game("random", players, grow(4, [f"p{p + 1}" for p in range(players)]))
