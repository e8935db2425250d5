"""`pokerlib equity`"""

import json
from typing import Annotated

import typer

from pokerlib import holdem
from pokerlib.cli.options import Json


def equity_command(
    ranges: Annotated[
        list[str], typer.Argument(metavar="RANGE...", help='2 to 9, such as AsKs "QQ+, AKo".')
    ],
    board: Annotated[str, typer.Option(help="3 to 5 cards, such as Td9d6h.")] = "",
    dead: Annotated[str, typer.Option(help="Cards that are out of the deck.")] = "",
    samples: Annotated[int | None, typer.Option(help="Sample this many deals.")] = None,
    seed: Annotated[int | None, typer.Option(help="Seeds the sampling.")] = None,
    as_json: Json = False,
) -> None:
    """Each hand's or range's share of the pot at showdown."""
    result = holdem.equity(ranges, board, dead, samples, seed)
    fields = {name: getattr(result, name) for name in ("shares", "ties", "exact", "error")}
    print(json.dumps(fields) if as_json else result)
