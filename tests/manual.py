"""Reads the examples in the README and the manual, and does what they say."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name if name == "README.md" else next((ROOT / "docs").rglob(name))).read_text(encoding="utf-8")


def blocks(name):
    """Each fenced block, as its language, the rest of its opening line, and its text."""
    return re.findall(r"^```(\w*) ?(.*)\n((?s:.*?))^```$", page(name), re.MULTILINE)


def mentioned_options(name):
    return set(re.findall(r"`(--[\w-]+)", page(name)))


def run(commands, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=folder, env=os.environ | {"PATH": path}, input="", capture_output=True, text=True
    )
    assert done.returncode == 0, commands + done.stdout + done.stderr
    return done.stdout


def follow(steps, folder):
    """Runs each shell block and writes each block that names a file. Any other is what the last commands printed."""
    outputs = []
    for language, name, text in steps:
        if language == "sh":
            outputs.append(run(text, folder))
        elif name:
            (folder / name).write_text(text)
        else:
            assert " ".join(text.split()) in " ".join(outputs[-1].split())
    return "".join(outputs)
