"""Tables, SVG elements and progress bars, for things that show themselves."""

import os
import warnings
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any


class TextTable:
    """Rows of text: aligned columns when printed, HTML in a notebook. Cells stay text."""

    def __init__(self, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
        self.header = [str(cell) for cell in header]
        self.rows = [[str(cell) for cell in row] for row in rows]

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join(
            "  ".join(
                [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])],
            ).rstrip()
            for first, *rest in lines
        )

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            inner = "".join(
                f'<{tag} style="text-align:{"right" if i else "left"}">{escape(cell)}</{tag}>'
                for i, cell in enumerate(cells)
            )
            return f"<tr>{inner}</tr>"

        body = "".join(line("td", row) for row in self.rows)
        # The classes keep MathJax from reading a dollar sign as the start of a formula.
        return (
            '<table class="tex2jax_ignore mathjax_ignore" style="font-size:14px">'
            f"<thead>{line('th', self.header)}</thead><tbody>{body}</tbody></table>"
        )


def progress_bar(total: int | None, unit: str, show: bool = True) -> Any:
    """A tqdm bar that appears only once the work has taken a second. TQDM_DISABLE=1 hides it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # tqdm warns in a kernel that has no widgets
        from tqdm.auto import tqdm

    hidden = not show or bool(os.environ.get("TQDM_DISABLE"))  # its notebook bar does not look
    return tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=1, leave=False, disable=hidden)


def shape(tag: str, inner: str = "", /, **attributes: object) -> str:
    """An SVG element around the markup `inner`. `stroke_width=2` gives stroke-width="2"."""
    pairs = ""
    for name, value in attributes.items():
        written = f"{value:g}" if isinstance(value, float) else escape(str(value))
        pairs += f' {name.replace("_", "-")}="{written}"'
    return f"<{tag}{pairs}>{inner}</{tag}>"
