"""Kuhn poker's twelve spots, and the sound play that leaks are measured from."""

from fractions import Fraction

from pokerlib import kuhn
from pokerlib.solvers.values import expected_value

GAME = kuhn.game()
SOUND = kuhn.equilibrium(Fraction(1, 6))  # midway along the family: it uses every sound action
VALUES = expected_value(GAME, SOUND)
TURNS = ("p1 {}", "p1 {} pass bet", "p2 {} pass", "p2 {} bet")
SPOTS = [turn.format(c) for turn in TURNS for c in kuhn.CARDS]
