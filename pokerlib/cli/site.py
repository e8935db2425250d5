"""`pokerlib site`"""

import sys
from pathlib import Path
from typing import Annotated

import typer


def site_command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the pages go.")],
    repo: Annotated[
        str | None,
        typer.Option(metavar="OWNER/NAME", help="The course on GitHub, for links to Binder."),
    ] = None,
) -> None:
    """Build the course as static web pages, which need no kernel and no other server."""
    print("Building the site...", file=sys.stderr)
    from pokerlib.course.site import build_site  # altair is too slow to load for every command

    print(f"The site starts at {build_site(folder, repo)}")
