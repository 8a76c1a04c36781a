"""Virtualenvs that see nothing of the checkout."""

import os
import subprocess
import sys

from harness import ROOT

# Python's own caches aside, a run must leave an installed package as it found it.
CACHE = "__pycache__"
CONSTRAINTS = ("--constraint", ROOT / "constraints.txt")


def run(*arguments, cwd):
    ours = ("PYTHON", "DBT_", "JUDGMENTS_", "VIRTUAL_ENV", "GIT_DIR", "GIT_INDEX")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    done = subprocess.run(
        [*map(str, arguments)],
        cwd=cwd,
        env=environment | {"PWD": str(cwd), "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


class Virtualenv:
    def __init__(self, folder, on_top_of=None):
        run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
        self.folder = folder
        self.bin = folder / "bin"
        [self.site_packages] = folder.glob("lib/python*/site-packages")
        if on_top_of:
            (self.site_packages / "below.pth").write_text(f"{on_top_of.site_packages}\n")

    def pip(self, *arguments):
        pip = [sys.executable, "-m", "pip", "--python", self.bin / "python"]
        return run(*pip, "--disable-pip-version-check", *arguments, cwd=self.folder)

    def install(self, *requirements):
        self.pip("install", "--no-compile", *CONSTRAINTS, *requirements)

    def files(self):
        return {
            path: path.stat().st_mtime_ns if path.is_file() else None
            for path in self.folder.rglob("*")
            if CACHE not in path.parts
        }
