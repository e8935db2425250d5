"""A chart widget that is drawn once and then takes new rows, which repaints within a frame."""

from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets


def vega_script() -> str:
    """Vega itself, from vl-convert, as JavaScript that defines `window.vegaEmbed`."""
    import vl_convert

    return vl_convert.javascript_bundle(snippet="window.vegaEmbed = vegaEmbed;")


@cache
def _vega() -> Any:
    """The script in a hidden widget, so that it reaches the browser once a kernel."""
    return widgets.Text(vega_script())


class LiveChart(anywidget.AnyWidget):
    """A Vega-Lite `spec` whose named data sets are in `data`.

    If `draggable`, `pointer` is the [x, y] last pressed or dragged to on the first panel.
    """

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    vega = traitlets.Any().tag(sync=True, **widgets.widget_serialization)
    spec = traitlets.Dict().tag(sync=True)
    data = traitlets.Dict().tag(sync=True)
    draggable = traitlets.Bool().tag(sync=True)
    pointer = traitlets.List(traitlets.Float()).tag(sync=True)

    def __init__(self, spec: dict[str, Any], *, draggable: bool) -> None:
        super().__init__(vega=_vega(), spec=spec, draggable=draggable)
