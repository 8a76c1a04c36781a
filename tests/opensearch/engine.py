"""A real OpenSearch on loopback, private to one test run."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import urllib3

from harness import ROOT

INSTALLED = Path(os.environ.get("OPENSEARCH_PREFIX", ROOT / ".venv/opensearch"))
# A small index lives too short a time to repay the optimising compiler.
JAVA_OPTIONS = "-Xms512m\n-Xmx512m\n-XX:TieredStopAtLevel=1\n-XX:+UseSerialGC\n"


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def prepare(home):
    """The package lacks the folders that the server needs, and its user may not reach it."""
    shutil.copytree(INSTALLED / "libexec/opensearch", home)
    shutil.copytree(INSTALLED / "lib/jvm", home / "jdk")
    for name in ("plugins", "logs", "tmp"):
        (home / name).mkdir(exist_ok=True)
    (home / "config/jvm.options.d").mkdir(exist_ok=True)
    options = home / "config/jvm.options"
    kept = [line for line in options.read_text().splitlines(True) if "G1" not in line]
    options.write_text("".join(kept) + "\n" + JAVA_OPTIONS)


def wait_for(url, server, log):
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        try:
            if urllib3.request("GET", f"{url}/_cluster/health", retries=False).status == 200:
                return
        except urllib3.exceptions.HTTPError:
            pass
        time.sleep(0.3)
    pytest.fail(f"OpenSearch did not start:\n{log.read_text()[-3000:]}")


@contextmanager
def opensearch():
    assert INSTALLED.exists(), f"OpenSearch is not in {INSTALLED}; .ci/run shows how to install it"
    port = free_port()
    settings = {
        "discovery.type": "single-node",
        "network.host": "127.0.0.1",
        "http.port": port,
        "transport.port": 0,
        "cluster.routing.allocation.disk.threshold_enabled": "false",
    }
    # OpenSearch refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        home, log = Path(folder, "home"), Path(folder, "log")
        prepare(home)
        if user:
            subprocess.run(["chown", "-R", user, folder], check=True)
        with log.open("w") as output:
            server = subprocess.Popen(
                [home / "bin/opensearch", *(f"-E{k}={v}" for k, v in settings.items())],
                cwd=home,
                env={"PATH": os.defpath, "OPENSEARCH_TMPDIR": str(home / "tmp")},
                user=user,
                stdout=output,
                stderr=output,
            )
        try:
            wait_for(f"http://127.0.0.1:{port}", server, log)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()
