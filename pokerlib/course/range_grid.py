"""A range that the reader paints on the 13 by 13 grid, for use as an explorer's control."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from pokerlib.errors import InputError
from pokerlib.holdem import Range
from pokerlib.holdem.combos import CELL, CELL_NAMES
from pokerlib.holdem.pictures import GRID_COLOUR


class RangeGrid(anywidget.AnyWidget):
    """`value` is the range's notation, and `cells` the share of each cell that it holds.

    Changing either changes the other. Notation that cannot be read stays in `value`, for the
    reader to mend and the explorer to explain, while the grid keeps the last range that could.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    value = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    colour = traitlets.Unicode().tag(sync=True)
    names = traitlets.List(traitlets.Unicode(), list(CELL_NAMES)).tag(sync=True)
    cells = traitlets.List(traitlets.Float(), [0.0] * len(CELL_NAMES)).tag(sync=True)

    def __init__(self, description: str, value: str = "", colour: str = GRID_COLOUR) -> None:
        self._range = Range(value)
        super().__init__(description=description, value=value, colour=colour, cells=self._shares())
        self.observe(self._typed, "value")
        self.observe(self._painted, "cells")

    def _shares(self) -> list[float]:
        return list(self._range.cells().values())

    def _typed(self, _change: Any) -> None:
        # Sending back cells that have just been painted would undo the rest of the stroke.
        if self.value != str(self._range):
            with suppress(InputError):
                self._range = Range(self.value)
                self.cells = self._shares()

    def _painted(self, _change: Any) -> None:
        cells = np.array(self.cells)
        touched = cells != self._shares()
        if touched.any():  # an untouched cell keeps its suits and weights
            weights = np.where(touched[CELL], cells[CELL], self._range.weights)
            self._range = Range.from_weights(weights)
            self.value = str(self._range)
