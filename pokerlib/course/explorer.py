"""The one helper that every explorer is built on.

An explorer is a function from its controls' values to a `Frame`. In a running notebook it shows
as widgets. The same output carries a still picture, which is all that a saved notebook keeps.
"""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as widgets

from pokerlib.course.controls import side_by_side
from pokerlib.course.drawing import Picture, moved, text
from pokerlib.course.live_chart import LiveChart
from pokerlib.course.theme import MUTED, WIDTH, Chart, MimeBundle, Rows, plain_rows
from pokerlib.course.words import to_html
from pokerlib.errors import PokerError

WIDGET_MIME = "application/vnd.jupyter.widget-view+json"
_CSS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Frame:
    """What an explorer shows for one setting of its controls.

    `caption` is text with `**bold**`; `data` holds the rows of each `plot("name")` in the chart.
    """

    caption: str
    data: Mapping[str, Rows] = field(default_factory=dict)
    picture: Picture | None = None


class Parts(NamedTuple):
    """The widgets of a live explorer that go above its chart."""

    controls: list[Any]
    picture: Any
    buttons: list[Any]
    caption: Any


def stacked(parts: Parts) -> list[Any]:
    """The usual arrangement: one under another, with the buttons in a row."""
    return [*parts.controls, parts.picture, side_by_side(parts.buttons), parts.caption]


class Explorer:
    """Controls, then a picture, buttons, a caption and a chart, each if there is one.

    `view` is called with the value of each of `controls`, by name, whenever one changes or a
    button is pressed. If it raises a PokerError, the message takes the caption's place.
    `drag` names the two sliders that follow the pointer's x and y on the chart's first panel.
    `still` is saved in place of the opening frame, where that is empty or random.
    `arrange` gives the widgets to show above the chart, from the top, and `css` may style them.
    """

    def __init__(
        self,
        view: Callable[..., Frame],
        *,
        alt: str,
        controls: Mapping[str, Any] | None = None,
        buttons: Sequence[Any] = (),
        chart: Chart | None = None,
        drag: tuple[str, str] | None = None,
        still: Frame | None = None,
        arrange: Callable[[Parts], Sequence[Any]] = stacked,
        css: str = "",
    ) -> None:
        self.view, self.alt, self.drag, self.still = view, alt, drag, still
        self.controls, self.buttons = dict(controls or {}), list(buttons)
        self.spec = None if chart is None else chart.properties(description=alt).to_dict()
        self.frame = Frame("")
        self._arrange, self._css = arrange, css
        self._picture = widgets.HTML()
        self._caption = widgets.HTML().add_class("pokerlib-caption")
        self._chart: LiveChart | None = None
        self._paused = False
        for control in self.controls.values():
            control.observe(self.refresh, "value")
        for pressable in self.buttons:
            pressable.on_click(self.refresh)
        self.refresh()

    def set(self, **values: Any) -> Frame:
        """Move some controls together, as a reader would, and return what is then shown."""
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
        return self.refresh()

    def press(self, label: str) -> Frame:
        """Press the button with this label, and return what is then shown."""
        {pressable.description: pressable for pressable in self.buttons}[label].click()
        return self.frame

    def refresh(self, _event: object = None) -> Frame:
        """Redraw from the controls as they stand."""
        if self._paused:
            return self.frame
        try:
            self.frame = self.view(**{name: c.value for name, c in self.controls.items()})
        except PokerError as error:
            self.frame = replace(self.frame, caption=f"**That will not work.** {error}")
        if self._chart is not None:
            self._chart.data = _datasets(self.frame)
        self._picture.value = self.frame.picture.svg if self.frame.picture else ""
        self._caption.value = (
            f'<div class="tex2jax_ignore mathjax_ignore" role="status">'
            f"{to_html(self.frame.caption)}</div>"
        )
        return self.frame

    @cached_property
    def widget(self) -> Any:
        """The live explorer."""
        style = widgets.HTML(f"<style>{_CSS}{self._css}</style>", layout={"display": "none"})
        parts = Parts(list(self.controls.values()), self._picture, self.buttons, self._caption)
        shown = [style, *self._arrange(parts)]
        if self.spec is not None:
            self._chart = LiveChart(self.spec, draggable=self.drag is not None)
            self._chart.data = _datasets(self.frame)
            self._chart.observe(self._follow_pointer, "pointer")
            shown.append(self._chart)
        return widgets.VBox(shown).add_class("pokerlib-explorer")

    def _follow_pointer(self, change: Any) -> None:
        nearest = {
            name: min((abs(value - at), value) for _, value in self.controls[name].options)[1]
            for name, at in zip(self.drag or (), change["new"], strict=True)
        }
        self.set(**nearest)

    def still_picture(self) -> Picture:
        """The explorer as one picture: its settings, drawing, caption and chart."""
        frame = self.still or self.frame
        caption = frame.caption.replace("**", "")
        settings = [
            f"{control.description}: {_option_label(control)}"
            for control in self.controls.values()
            if isinstance(getattr(control, "index", None), int)
        ]
        blocks = [_paragraph("  ·  ".join(settings), 12, fill=MUTED), frame.picture]
        blocks.append(_paragraph(caption, 14))
        if self.spec is not None:
            blocks.append(_chart_picture(self.spec, frame))
        blocks.append(_paragraph("A still picture. Run the notebook to use it.", 11, fill=MUTED))
        body, top, width = "", 8.0, WIDTH
        for block in filter(None, blocks):
            body += moved(0, top, block.body)
            top, width = top + block.height, max(width, int(block.width))
        return Picture(width, top + 4, body, f"{self.alt}\n{caption}")

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        data, metadata = self.still_picture()._repr_mimebundle_()
        data[WIDGET_MIME] = self.widget._repr_mimebundle_()[WIDGET_MIME]
        return data, metadata


def _option_label(control: Any) -> str:
    # ipywidgets leaves `label` empty while the first option has been chosen from the start.
    option = control.options[control.index]
    return str(option[0] if isinstance(option, tuple) else option)


def _datasets(frame: Frame) -> dict[str, Any]:
    return {name: plain_rows(rows) for name, rows in frame.data.items()}


def _paragraph(words: str, size: int, **style: Any) -> Picture:
    columns = int((WIDTH - 24) / (0.47 * size))
    lines = [line for part in words.split("\n") for line in textwrap.wrap(part, columns)]
    step = 1.45 * size
    body = "".join(
        text(12, step * (i + 0.7), line, size=size, anchor="start", **style)
        for i, line in enumerate(lines)
    )
    return Picture(WIDTH, step * len(lines) + 6, body, words)


def _chart_picture(spec: dict[str, Any], frame: Frame) -> Picture:
    import vl_convert

    svg = vl_convert.vegalite_to_svg(
        spec | {"datasets": spec.get("datasets", {}) | _datasets(frame)}
    )
    width, height = re.findall(r' (?:width|height)="([\d.]+)"', svg)[:2]
    return Picture(float(width), float(height), svg, "")
