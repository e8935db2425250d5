"""Where the shipped files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries data/ and notebooks/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "data").is_dir()
_HOME = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
DATA = _HOME / "data"
NOTEBOOKS = _HOME / "notebooks"
