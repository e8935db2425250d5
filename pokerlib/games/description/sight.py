"""What each player has seen. Two turns are one information set if all of it is the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pokerlib.games.description.arithmetic import show


class Event(NamedTuple):
    """One thing seen. `word` goes into the label; `variables` holds (name, new value) pairs."""

    word: str = ""
    detail: Any = None
    variables: tuple[tuple[str, Any], ...] = ()


class Memories:
    """Numbers each sequence of events. Memory p is player p's at the start."""

    def __init__(self, players: int) -> None:
        self._numbers: dict[tuple[int, Event], int] = {}
        self._steps = [(-1, Event(f"p{player + 1}")) for player in range(players)]

    def after(self, memory: int, event: Event) -> int:
        step = memory, event
        number = self._numbers.setdefault(step, len(self._steps))
        if number == len(self._steps):
            self._steps.append(step)
        return number

    def events(self, memory: int) -> list[Event]:
        found = []
        while memory >= 0:
            memory, event = self._steps[memory]
            found.append(event)
        return found[::-1]

    def label(self, memory: int) -> str:
        """The seat, then the cards and actions seen."""
        return " ".join([event.word for event in self.events(memory) if event.word])

    def distinct_labels(self, memories: Iterable[int], start: dict[str, Any]) -> dict[int, str]:
        """A label for each memory, with variables added where two would otherwise be alike."""
        labels = {memory: self.label(memory) for memory in memories}
        histories: dict[int, dict[str, list[str]]] = {}
        for memory in labels:
            histories[memory] = {name: [show(value)] for name, value in start.items()}
            for event in self.events(memory):
                for name, value in event.variables:
                    histories[memory][name].append(show(value))

        def add(name: str, describe: Callable[[list[str]], str]) -> None:
            alike: dict[str, dict[int, str]] = defaultdict(dict)
            for memory, label in labels.items():
                alike[label][memory] = describe(histories[memory][name])
            for label, values in alike.items():
                if len(set(values.values())) > 1:
                    labels.update({m: f"{label} {name}={value}" for m, value in values.items()})

        for describe in (lambda values: values[-1], ">".join):  # the value now, then its history
            for name in start:
                add(name, describe)
        # What is left differs only in who acted, or in which zone a card lay.
        counts, met = Counter(labels.values()), Counter[str]()
        for memory, label in labels.items():
            if counts[label] > 1:
                met[label] += 1
                labels[memory] = f"{label} #{met[label]}"
        return labels
