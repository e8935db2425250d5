"""Where the shipped files are, and how text files are read and written."""

import codecs
import os
from contextlib import suppress
from pathlib import Path

from pokerlib.errors import InputError, LimitError

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries data/ and notebooks/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "data").is_dir()
_HOME = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
DATA = _HOME / "data"
NOTEBOOKS = _HOME / "notebooks"


def read_text(path: str | os.PathLike[str], most_bytes: int) -> str:
    """A text file, however an editor saved it: any line ends, UTF-8, UTF-16 or Windows-1252."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, not a {type(path).__name__}.")
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > most_bytes:
        raise LimitError(f"{path} is larger than the limit of {most_bytes:,} bytes.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in raw[:2]:
        encodings = ["utf-16-le" if raw[0] else "utf-16-be"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            return clean_text(raw.decode(encoding))
    raise InputError(f"{path} is not a text file. Save it as UTF-8.")


def clean_text(text: str) -> str:
    """Drop the invisible differences that editors and pasting leave."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0").replace("\u00a0", " ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write a file whole or not at all, so that a failure leaves the old one as it was."""
    target = Path(path).expanduser().resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file.")
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
