"""The lists of commands."""

import re

import pytest
from typer.testing import CliRunner

from ontovox.cli import application


def help_of(*command):
    return CliRunner().invoke(application(), [*command, "--help"]).stdout


def test_commands_are_grouped_by_reader():
    sections = dict(re.findall(r"(?m)^(\w[\w ]+):\n((?:  .*\n)+)", help_of()))
    assert list(sections) == ["Options", "Start here", "For authors", "For researchers", "For operators"]
    assert re.findall(r"(?m)^  (\w+)", sections["For operators"]) == ["serve", "clinic", "export"]


@pytest.mark.parametrize("group", [(), ("clinic",), ("grammar",), ("ontology",), ("experiment",), ("trial",)])
def test_every_command_is_described_by_a_whole_sentence(group):
    listing = help_of(*group).partition("Show this message and exit.")[2]
    described = re.findall(r"(?m)^  [\w-]+ +(.*(?:\n   .*)*)", listing)
    assert described and all(re.search(r"[^.]\.$", text) for text in described), listing
