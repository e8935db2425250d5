"""Values, best replies and equilibria, for any `Game`."""

from pokerlib.solvers.exact import ExactSolution, solve_exact
from pokerlib.solvers.many_seeds import Run, solve_many
from pokerlib.solvers.runs import ALGORITHMS, Solution, solve
from pokerlib.solvers.values import BestReply, best_reply, best_reply_gain, expected_value

__all__ = [
    "ALGORITHMS",
    "BestReply",
    "ExactSolution",
    "Run",
    "Solution",
    "best_reply",
    "best_reply_gain",
    "expected_value",
    "solve",
    "solve_exact",
    "solve_many",
]
