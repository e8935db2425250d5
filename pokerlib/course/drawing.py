"""Small SVG drawings: shapes, text and playing cards. All text is escaped here."""

from dataclasses import dataclass
from html import escape

from pokerlib._display import shape as shape
from pokerlib.course.theme import (
    CARD_COLOURS,
    CARD_NAMES,
    FONT,
    INK,
    MUTED,
    PAPER,
    PNG_SCALE,
    MimeBundle,
    png_bundle,
)


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing. `body` is SVG; `alt` says what it shows to a reader who cannot see it."""

    width: float
    height: float
    body: str
    alt: str

    @property
    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width:g}" '
            f'height="{self.height:g}" viewBox="0 0 {self.width:g} {self.height:g}" role="img" '
            f'aria-label="{escape(self.alt)}" font-family="{FONT}">'
            f"{shape('rect', width=self.width, height=self.height, fill=PAPER)}{self.body}</svg>"
        )

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        import vl_convert

        return png_bundle(vl_convert.svg_to_png(self.svg, scale=PNG_SCALE), self.alt)


def text(
    x: float,
    y: float,
    words: object,
    *,
    size: float = 13,
    fill: str = INK,
    anchor: str = "middle",
    bold: bool = False,
) -> str:
    """A line of text whose middle is at height `y`. `anchor` is start, middle or end."""
    style = {"font_size": size, "text_anchor": anchor, "font_weight": 700 if bold else 400}
    return shape("text", escape(str(words)), x=x, y=y + 0.35 * size, fill=fill, **style)


def moved(x: float, y: float, body: str, scale: float = 1) -> str:
    """`body`, scaled, with its origin at (x, y)."""
    return shape("g", body, transform=f"translate({x:g} {y:g}) scale({scale:g})")


_EMBLEMS = {  # a cap, a tiara and a crown
    "J": "M15 48Q15 32 32 32Q46 32 47 44L53 48Z",
    "Q": "M16 48Q20 42 15 35Q26 41 32 28Q38 41 49 35Q44 42 48 48Z",
    "K": "M16 48L13 29L23 38L32 26L41 38L51 29L48 48Z",
}


def card(x: float, y: float, rank: str | None, width: float = 64) -> str:
    """A Kuhn card, 1.4 times as tall as wide, with its corner at (x, y). None is face down."""
    colour = CARD_COLOURS.get(rank or "", MUTED)
    body = shape("rect", width=64, height=90, rx=7, fill="white", stroke=colour, stroke_width=2)
    if rank is None:
        body += shape("rect", x=6, y=6, width=52, height=78, rx=4, fill=MUTED)
        body += text(32, 45, "?", size=32, fill="white", bold=True)
    elif rank in _EMBLEMS and width >= 44:
        body += text(13, 15, rank, size=17, fill=colour, bold=True)
        body += moved(0, 4, shape("path", d=_EMBLEMS[rank], fill=colour))
        body += text(32, 70, CARD_NAMES[rank], size=14)
    else:
        body += text(32, 45, rank, size=50 if len(rank) < 2 else 38, fill=colour, bold=True)
    return moved(x, y, body, width / 64)
