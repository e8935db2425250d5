"""Run notebooks and save their outputs, without anything that differs from run to run.

Usage: python tools/refresh_notebooks.py [NOTEBOOK ...]   (default: all of notebooks/)
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from pokerlib._files import NOTEBOOKS
from pokerlib.course.explorer import WIDGET_MIME

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    book = nbformat.read(path, as_version=4)
    NotebookClient(
        book,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    book.metadata = nbformat.from_dict(METADATA)
    for cell in book.cells:
        cell.metadata = {
            key: cell.metadata[key] for key in cell.metadata.keys() & {"tags", "jupyter"}
        }
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows an error, where its still picture should be.
            output.get("data", {}).pop(WIDGET_MIME, None)
    path.write_text(nbformat.writes(book) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    os.environ |= {"TQDM_DISABLE": "1", "OPENBLAS_NUM_THREADS": "1"}
    for notebook in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(notebook.name, flush=True)
        with tempfile.TemporaryDirectory() as home:  # so that nobody's own progress is saved
            os.environ["POKERLIB_HOME"] = home
            refresh(notebook)
