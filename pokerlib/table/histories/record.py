"""A hand on record: its last state, and what its file says beside that."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Context, Decimal
from typing import Any

from pokerlib.table.reducer import apply, start
from pokerlib.table.state import State

EXACT = Context(prec=60)


@dataclass(frozen=True)
class HandRecord:
    """A hand's last `state`, in whole chips that are each worth `unit` of the file's money.

    `problem` says if the hand stops short, or the engine's result is not the one in the file.
    `behind` is what a table's cap kept out of play. The players in `unknown_stacks` have a
    stand-in for a stack that the file does not give.
    """

    state: State
    hand: int | str | None = None
    unit: Decimal = Decimal(1)
    details: Mapping[str, Any] = field(default_factory=dict)
    behind: tuple[int, ...] = ()
    unknown_stacks: tuple[int, ...] = ()
    problem: str | None = None
    file: str = ""
    line: int = 0

    def money(self, chips: int) -> Any:
        """Chips in the file's own unit: an int, or an exact Decimal."""
        return chips if self.unit == 1 else EXACT.multiply(chips, self.unit)

    @property
    def players(self) -> tuple[str, ...]:
        return self.state.players

    @property
    def net(self) -> list[Any]:
        return list(map(self.money, self.state.net))

    @property
    def winnings(self) -> list[Any]:
        """After rake, and without uncalled bets."""
        return list(map(self.money, self.state.winnings))

    @property
    def rake(self) -> Any:
        return self.money(self.state.rake)

    @property
    def finishing_stacks(self) -> list[Any]:
        """None where a stack is unknown."""
        behind = self.behind or [0] * len(self.players)
        return [
            None if player in self.unknown_stacks else self.money(stack + behind[player])
            for player, stack in enumerate(self.state.stacks)
        ]

    def states(self) -> Iterator[State]:
        """The hand from its start, and then after each action."""
        yield (state := start(self.state.setup, self.state.deck))
        for action in self.state.actions:
            yield (state := apply(state, action))
