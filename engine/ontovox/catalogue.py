"""The English that Ontovox speaks, looked up by `section.name` in `prompts/catalogue.yaml`."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from ontovox.files.yaml_nodes import LOADER


def _plain(node: Any) -> Any:
    """Every value is text, so that `yes` and `no` stay words."""
    if isinstance(node, yaml.MappingNode):
        return {key.value: _plain(value) for key, value in node.value}
    return tuple(map(_plain, node.value)) if isinstance(node, yaml.SequenceNode) else node.value


_SECTIONS = _plain(yaml.compose((Path(__file__).parent / "prompts" / "catalogue.yaml").read_bytes(), LOADER))
ENTRIES = {f"{section}.{name}": entry for section, own in _SECTIONS.items() for name, entry in own.items()}


def say(key: str, /, **values: object) -> str:
    """Only the catalogue's text is searched for placeholders, so braces in a value stay as they are."""
    text: str = ENTRIES[key]
    return text.format_map(values) if values else text


def words(key: str) -> Sequence[str]:
    entry: Sequence[str] = ENTRIES[key]
    return entry


def table(key: str) -> Mapping[str, str]:
    entry: Mapping[str, str] = ENTRIES[key]
    return entry


def pattern(key: str) -> re.Pattern[str]:
    return re.compile(ENTRIES[key])
