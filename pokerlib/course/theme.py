"""One look for every chart and drawing, and the renderer that shows a chart without a network.

Figures bring their own paper-coloured background, so they read the same in a light theme, in a
dark one and in a saved picture. The colours are from Okabe and Ito's colour-blind-safe palette.
"""

import base64
import io
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, TypeAlias

import altair as alt

from pokerlib.kuhn import CARD_NAMES as CARD_NAMES

PAPER, INK, MUTED, FAINT = "#fbfaf6", "#23272e", "#5f6672", "#dedbd2"
JACK, QUEEN, KING = "#d55e00", "#009e73", "#0072b2"
CARD_COLOURS = {"J": JACK, "Q": QUEEN, "K": KING}
# For anything that is not a card, so that the cards keep their colours to themselves.
PURPLE, GOLD, SKY, PINK = "#6a3d9a", "#b8860b", "#56b4e9", "#cc79a7"
PALE_PURPLE, PALE_GOLD = "#b79ad6", "#e8c76a"  # pale enough to write on
LILAC = "#b9a3d1"  # a current strategy, beside its average in PURPLE
SERIES = [PURPLE, GOLD, SKY, PINK, INK]
FONT = "Liberation Sans, Arial, Helvetica, sans-serif"  # vl-convert carries the first
WIDTH = 720  # of a whole figure, in pixels
PNG_SCALE = 2

Rows: TypeAlias = Iterable[Mapping[str, Any]]
Chart: TypeAlias = Any  # any of altair's top-level charts, which share no useful type
MimeBundle: TypeAlias = tuple[dict[str, Any], dict[str, Any]]

_TEXT = {"labelFontSize": 12, "titleFontSize": 12, "labelColor": MUTED, "titleColor": INK}
_CONFIG = {
    "background": PAPER,
    "font": FONT,
    "padding": 12,
    "view": {"stroke": None, "continuousWidth": 620, "continuousHeight": 240},
    "title": {"anchor": "start", "fontSize": 14, "color": INK, "subtitleColor": MUTED},
    "axis": {
        **_TEXT,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "labelLimit": 240,
        "gridColor": "#eceae3",
        "domainColor": FAINT,
        "tickColor": FAINT,
    },
    "axisQuantitative": {"tickCount": 6},
    "legend": {**_TEXT, "labelColor": INK, "orient": "top", "labelLimit": 320},
    "header": _TEXT,
    "mark": {"color": PURPLE},
    "line": {"strokeWidth": 2.5},
    "rule": {"color": MUTED},
    "text": {"color": INK, "fontSize": 12},
    "range": {"category": SERIES},
}


def plain_rows(rows: Rows) -> list[dict[str, Any]]:
    """Rows that JSON can hold. Six digits are plenty to draw, and the same on every machine."""

    def plain(value: Any) -> Any:
        if value is None or isinstance(value, str | bool):
            return value
        return int(value) if isinstance(value, Integral) else float(f"{float(value):.6g}")

    return [{key: plain(value) for key, value in row.items()} for row in rows]


def plot(data: str | Rows) -> Chart:
    """Start a chart from rows, or from the name of rows that an explorer's frames will supply."""
    if isinstance(data, str):
        return alt.Chart(alt.NamedData(data))
    return alt.Chart({"values": plain_rows(data)})


def colours(field: str, palette: Mapping[str, str], *, legend: bool = True) -> alt.Color:
    """Colour by `field`, each of its values in the colour that `palette` gives it."""
    scale = alt.Scale(domain=list(palette), range=list(palette.values()))
    return alt.Color(f"{field}:N", scale=scale, legend=alt.Legend(title=None) if legend else None)


def card_colours(field: str = "card", *, legend: bool = True) -> alt.Color:
    """Colour by a field that holds "Jack", "Queen" or "King"."""
    palette = {CARD_NAMES[card]: colour for card, colour in CARD_COLOURS.items()}
    return colours(field, palette, legend=legend)


def guide(text: str, *, x: float | None = None, y: float | None = None) -> Chart:
    """A dashed reference line at `x` or at `y`, with its label."""
    base = plot([{}])
    rule = base.mark_rule(strokeDash=[5, 4], color=MUTED)
    label = base.mark_text(text=text, color=MUTED, align="left", dx=5, dy=-8 * (x is None))
    if x is not None:
        at = alt.datum(float(x))
        return rule.encode(x=at) + label.encode(x=at, y=alt.value(7))
    at = alt.datum(float(y or 0))
    return rule.encode(y=at) + label.encode(y=at, x=alt.value(0))


def png_bundle(png: bytes, text: str) -> MimeBundle:
    """A picture as a notebook output; `text` is for readers who cannot see it."""
    from PIL import Image

    # Flat colours lose nothing visible to a palette, and the notebook shrinks to a fifth.
    image, small = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(small, "PNG")
    data = {"image/png": base64.b64encode(small.getvalue()).decode(), "text/plain": text}
    return data, {"image/png": {"width": image.width // PNG_SCALE, "alt": text}}


def _render(spec: dict[str, Any]) -> MimeBundle:
    """Altair's own renderers need a CDN, or a newer Vega-Lite than JupyterLab has."""
    import vl_convert

    png = vl_convert.vegalite_to_png(spec, scale=PNG_SCALE)
    data, metadata = png_bundle(png, spec.get("description", "A chart."))
    live = "application/vnd.vegalite.v5+json"
    data[live] = {key: value for key, value in spec.items() if key != "$schema"}
    metadata[live] = {"embed_options": {"actions": False, "renderer": "svg"}}
    return data, metadata


def use_theme() -> None:
    """Give every altair chart in this kernel the course's look and its renderer."""
    theme: Any = {"config": _CONFIG}
    alt.theme.register("pokerlib", enable=True)(lambda: theme)
    alt.renderers.register("pokerlib", _render)
    alt.renderers.enable("pokerlib")
