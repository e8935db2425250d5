"""Where the shipped files are, and how text files are read and written."""

import codecs
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pokerlib.errors import InputError, LimitError

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries data/ and notebooks/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "data").is_dir()
_HOME = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
DATA = _HOME / "data"
NOTEBOOKS = _HOME / "notebooks"
GLOSSARY = NOTEBOOKS / "glossary.md"


def read_text(path: str | os.PathLike[str], most_bytes: int) -> str:
    """A text file, however an editor saved it: any line ends, UTF-8, UTF-16 or Windows-1252."""
    with _opened(path) as file:
        raw = file.read(most_bytes + 1)
    if len(raw) > most_bytes:
        raise LimitError(f"{path} is larger than the limit of {most_bytes:,} bytes.")
    return decode(raw)


def read_lines(path: str | os.PathLike[str], longest: int) -> Iterator[str]:
    """The same, a line at a time, without line ends. A line may be 100 times `longest`."""
    with _opened(path) as file:
        wide = _wide_encoding(file.peek(2))
        text = io.TextIOWrapper(file, wide or "latin-1", errors="replace")
        while line := text.readline(100 * longest):
            if len(line) == 100 * longest:
                raise LimitError(f"A line of {path} is over {100 * longest:,} characters long.")
            line = line if wide else _narrow(line.encode("latin-1"))
            yield line.removesuffix("\n").lstrip("\ufeff").rstrip("\x1a\0")


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[io.BufferedReader]:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"Expected the path of a file, not {path!r:.40}.")
    try:
        with Path(path).expanduser().open("rb") as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def decode(raw: bytes) -> str:
    """A file's bytes as clean text."""
    wide = _wide_encoding(raw)
    return clean_text(raw.decode(wide, "replace") if wide else _narrow(raw))


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return ("utf-16-le" if start[0] else "utf-16-be") if 0 in start[:2] else None


def _narrow(raw: bytes) -> str:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def clean_text(text: str) -> str:
    """Drop the invisible differences that editors and pasting leave."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def output_folder(path: str | os.PathLike[str]) -> Path:
    """The folder that a command is to fill, made if need be."""
    folder = Path(path).expanduser().resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    return folder


def write_text(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Write a file whole or not at all, so that a failure leaves the old one as it was."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file.")
    draft = target.parent / f".{target.name}.{os.getpid()}"
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines([text] if isinstance(text, str) else text)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
