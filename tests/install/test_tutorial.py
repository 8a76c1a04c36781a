"""The tutorial's commands, in an empty folder with the installed package, print what it shows."""

import re
import shutil

from environments import run

from harness import ROOT

BLOCK = re.compile(r"^```(console|yaml)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def test_the_tutorial_reaches_its_verdict(repository, virtualenv, tmp_path):
    virtualenv.install(repository, "lightgbm")
    shutil.copy(ROOT / "examples/learning_to_rank/train.py", tmp_path)
    commands = 0
    for kind, text in BLOCK.findall((ROOT / "docs/tutorial.md").read_text("utf-8")):
        if kind == "yaml":
            (tmp_path / text.splitlines()[0].removeprefix("# ")).write_text(text)
            continue
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, *shown = step.splitlines()
            printed = run("sh", "-c", f'PATH="{virtualenv.bin}:$PATH"; {command}', cwd=tmp_path)
            for line in shown:
                assert " ".join(line.split()) in " ".join(printed.split()), command
            commands += 1
    assert commands > 10
