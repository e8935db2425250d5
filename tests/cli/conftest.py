import subprocess
import sys

import pytest


@pytest.fixture
def pokerlib(tmp_path):
    """Run the real command in an empty folder."""

    def run(*arguments):
        command = [sys.executable, "-m", "pokerlib", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert "Traceback" not in done.stderr
        return done

    return run
