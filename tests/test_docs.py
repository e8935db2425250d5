"""The manual's examples run as written."""

import doctest
import re
from pathlib import Path

import pytest

import pokerlib as pl

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_the_example_description_has_the_value_that_the_page_gives():
    text = (ROOT / "docs/descriptions.md").read_text("utf-8")
    game = pl.parse_game(re.search(r"```yaml\n(.*?)```", text, re.DOTALL)[1])
    assert f"Its value is {pl.solve_exact(game).value}." in text


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
