"""A student's memory on a real JupyterHub, set up on loopback as docs/teaching.md describes.

It needs the `hub` extra, and JupyterHub's `configurable-http-proxy` (from npm) on the PATH.
"""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import psutil

from tests.browser.lab import Reader, chromium, free_ports, serving
from tests.notebooks.running import ALL

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
HEAVIEST = ["12", "10", "13"]


def _from_the_guide(language, containing):
    blocks = re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)
    return next(dedent(block).strip() for block in blocks if containing in block)


@contextmanager
def _hub(home, password):
    public, api, proxy = free_ports(3)
    (home / "jupyterhub_config.py").write_text(
        f"""
c.JupyterHub.bind_url = "http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{api}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = "{password}"
c.Authenticator.allowed_users = {{"student"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{home}/{{username}}"
c.Spawner.http_timeout = 120
{_from_the_guide("python", "c.Spawner.args")}
c.Spawner.args += {["--allow-root"] if os.geteuid() == 0 else []}
c.Spawner.args += ["--LabApp.news_url=None"]
"""
    )
    address = f"http://127.0.0.1:{public}"
    with serving([sys.executable, "-m", "jupyterhub"], f"{address}/hub/api", home) as hub:
        yield address, psutil.Process(hub.pid)


def _megabytes(hub):
    """Resident memory of the student's server and all that it has started."""
    server = next(p for p in hub.children() if "jupyterhub-singleuser" in " ".join(p.cmdline()))
    return f"{sum(p.memory_info().rss for p in [server, *server.children(True)]) / 2**20:,.0f} MB"


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        home, password = Path(scratch), secrets.token_hex(16)
        author = {
            f"GIT_{who}_{key}": "teacher"
            for who in ("AUTHOR", "COMMITTER")
            for key in ("NAME", "EMAIL")
        }
        steps = {"cwd": home, "env": os.environ | author, "check": True, "capture_output": True}
        subprocess.run(["sh", "-ec", _from_the_guide("sh", "git init")], **steps)

        with _hub(home, password) as (address, hub), chromium() as browser:
            link = _from_the_guide("text", "git-pull").replace("HUB", address)
            link = link.replace("REPOSITORY", (home / "poker").as_uri())
            tabs = browser.new_context(viewport={"width": 1280, "height": 1000})
            reader = Reader(tabs.new_page())
            reader.page.goto(link)
            reader.page.get_by_label("Username").fill("student")
            reader.page.get_by_label("Password").fill(password)
            reader.page.get_by_role("button", name="Sign in").click()
            reader.wait_for_kernel()
            yield "the article open, not yet run", _megabytes(hub), ""

            for count, prefix in enumerate(["00", *HEAVIEST], start=1):
                name = next(name for name in ALL if name.startswith(prefix))
                if prefix != "00":
                    reader.page.close()
                    reader = Reader(tabs.new_page())
                    reader.page.goto(f"{address}/user/student/lab/tree/poker/{name}.ipynb?reset")
                reader.run_all()
                reader.explorers.first.wait_for()
                assert reader.errors() == []
                yield f"kernels: {count}, after running {prefix}", _megabytes(hub), ""

            mine = home / f"student/poker/{ALL[3]}.ipynb"
            mine.write_text(mine.read_text().replace("answer = ...", "answer = 42"))
            (home / "poker/week2.md").write_text("Read chapter 5.")
            subprocess.run(["sh", "-ec", "cd poker; git add .; git commit -m More"], **steps)
            reader.page.goto(link)
            reader.page.wait_for_url("**/lab/**")
            assert (home / "student/poker/week2.md").exists()
            assert "answer = 42" in mine.read_text()
