"""Values, best replies and equilibria, for any `Game`."""

from pokerlib.solvers.values import BestReply, best_reply, best_reply_gain, expected_value

__all__ = ["BestReply", "best_reply", "best_reply_gain", "expected_value"]
