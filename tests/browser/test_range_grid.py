"""Chapter 10's range grids in real JupyterLab, under a real mouse and keyboard."""

import pytest

from pokerlib import holdem
from tests.browser.lab import reading

pytestmark = pytest.mark.browser


def cell(grid, name):
    return grid.get_by_role("gridcell", name=name, exact=True)


def drag(grid, start, end):
    """One jump of the pointer, so that the cells between have to be filled in."""
    cell(grid, start).hover()
    grid.page.mouse.down()
    box = cell(grid, end).bounding_box()
    grid.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    grid.page.mouse.up()


def test_painting_typing_and_the_keyboard_move_the_equity():
    from playwright.sync_api import expect

    with reading("10") as reader:
        reader.run_all()
        explorer = reader.explorers.filter(has=reader.page.locator(".pokerlib-range"))
        caption = explorer.locator(".pokerlib-caption")
        first, second = (explorer.locator(".pokerlib-range").nth(i) for i in (0, 1))

        def shows(*ranges):
            for grid, hands in zip((first, second), ranges, strict=True):
                expect(grid.locator("input")).to_have_value(hands, timeout=30_000)
                painted = [name for name, share in holdem.Range(hands).cells().items() if share]
                expect(grid.locator("[aria-selected=true]")).to_have_text(painted, timeout=30_000)
            share = holdem.equity(ranges).shares[0]
            expect(caption).to_contain_text(f"equity is {share:.1%}", timeout=30_000)

        shows("TT+, AQ+", "22-99, 54s-JTs")
        assert first.bounding_box()["y"] == second.bounding_box()["y"]

        second.get_by_role("button", name="Clear").click()
        expect(caption).to_contain_text("Paint a cell", timeout=30_000)
        drag(second, "AA", "88")
        shows("TT+, AQ+", "88+")
        drag(second, "88", "JJ")  # it starts on paint, so it erases
        cell(second, "72o").hover()  # the button is up, so this paints nothing
        shows("TT+, AQ+", "QQ+")

        first.locator("input").fill("JJ, banana")
        first.locator("input").press("Enter")
        expect(caption).to_contain_text("Cannot read 'banana'", timeout=30_000)
        first.locator("input").fill("JJ")
        first.locator("input").press("Enter")
        shows("JJ", "QQ+")

        second.get_by_role("button", name="Clear").focus()
        keys = ["Tab", *["ArrowUp"] * 7, *["ArrowLeft"] * 5, "Space", "Shift+ArrowRight"]
        for key in keys:  # from 88, where the last stroke began, to AKs and AQs
            reader.page.keyboard.press(key)
        shows("JJ", "QQ+, AQs+")
        assert reader.errors() == []
