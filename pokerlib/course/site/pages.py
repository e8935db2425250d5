"""A saved notebook, made into a page for someone who has no kernel."""

import re
from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell, new_notebook

from pokerlib._files import GLOSSARY
from pokerlib.course.site.conf import project

_SCRIPTS = "".join(
    f'<script defer src="_static/{name}.js"></script>' for name in ("vega", "explorers", "live")
)


def page(name: str, book: NotebookNode, repo: str | None) -> NotebookNode:
    """The notebook with its plumbing folded away, and its live explorers marked."""
    live = any(_live_name(cell) for cell in book.cells)
    cells = []
    for i, cell in enumerate(book.cells):
        if "how-to-run" in _tags(cell):
            cells.append(new_markdown_cell(_note(name, repo, live=live)))
        elif cell.cell_type == "markdown":
            moves = any(map(_live_name, book.cells[i + 1 : i + 2]))
            invitation = "**Try this:**" if moves else "**Try this in the notebook:**"
            cells.append(new_markdown_cell(cell.source.replace("**Try this:**", invitation)))
        elif explorer := _live_name(cell):
            opening = new_markdown_cell(f'<div class="live" data-explorer="{explorer}">')
            cells += [opening, _code(cell), new_markdown_cell("</div>")]
        else:
            cells.append(_code(cell))
    if live:
        cells.append(new_markdown_cell(_SCRIPTS))
    return new_notebook(cells=cells, metadata=book.metadata)  # type: ignore[no-any-return]


def _tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def _live_name(cell: NotebookNode) -> str | None:
    return next((tag.removeprefix("live-") for tag in _tags(cell) if tag.startswith("live-")), None)


def _code(cell: NotebookNode) -> NotebookNode:
    """The cell, with myst-nb's own marks for what to fold and how to show its picture."""
    tags: list[str] = []
    options: dict[str, Any] = {}
    if "exercise" in _tags(cell):
        tags.append("remove-output")  # it asks the reader to run the cell
    elif cell.metadata.get("jupyter", {}).get("source_hidden"):
        # A folded cell with a title has something to say. The others only call for a figure.
        title = re.match(r"# (.+)", cell.source)
        tags.append("hide-input" if title else "remove-input")
        if title:
            options["code_prompt_show"] = options["code_prompt_hide"] = f"Code: {title[1]}"
    for output in cell.outputs:
        if picture := output.get("metadata", {}).pop("image/png", None):
            output.data = {"image/png": output.data["image/png"]}  # a chart also has a spec
            options["image"] = {"alt": picture["alt"], "width": f"{picture['width']}px"}
    return from_dict(cell | {"metadata": {"tags": tags, "mystnb": options}})  # type: ignore[no-any-return]


def _binder(name: str, repo: str) -> str:
    path = quote(f"lab/tree/notebooks/{name}")
    return f"https://mybinder.org/v2/gh/{repo}/HEAD?urlpath={path}"


def _note(name: str, repo: str | None, *, live: bool) -> str:
    """What stands in place of the notebook's advice to run all cells."""
    what = (
        "The sliders on this page work. The other figures are still pictures. To play the hands"
        if live
        else "The figures on this page are still pictures. To move them and have exercises checked"
    )
    how = (
        f'<a class="binder" href="{escape(_binder(name, repo))}">open this page on Binder</a>'
        if repo
        else '<a href="index.html#run-the-notebooks">run the notebook</a>'
    )
    return (
        f'<p class="note">{what}, {how}. Terms are in the <a href="glossary.html">glossary</a>.</p>'
    )


def front_page(books: Mapping[str, NotebookNode], repo: str | None) -> str:
    """The contents, in Markdown: each notebook's title and the question that it opens with."""
    entries = []
    for name, book in books.items():
        opening = book.cells[0].source
        title, question = opening.partition("\n")[0], re.findall(r"\*\*(.+?\?)\*\*", opening)
        entries.append(f"- [{title.removeprefix('# ')}]({name})\n  {''.join(question[:1])}")
    article = next(iter(books))
    binder = repo and f"[Open the course on Binder]({_binder(article, repo)}), or, in"
    lines = [
        f"# {project}",
        "Game theory, taught through poker. It starts with three cards, exact fractions and a "
        "program that discovers bluffing by itself, and ends at a real hold'em table.",
        f"[The article]({article}) takes about fifteen minutes and assumes nothing. Each chapter "
        "after it is a lesson for someone with school algebra and basic Python.",
        '<div class="lessons">',
        "\n".join(entries),
        "</div>",
        "## Run the notebooks",
        "Each page is a Jupyter notebook. When it runs, every figure moves and every exercise "
        f"checks your answer. {binder or 'In'} a copy of the course's repository, run "
        "`make lab`. That sets everything up and opens the article. It needs Python 3.11 or newer.",
        "```{toctree}\n:hidden:\n\n"
        + "\n".join([f"The article <{article}>", *list(books)[1:], GLOSSARY.name])
        + "\n```",
    ]
    return "\n\n".join(lines) + "\n"
