"""YAML as raw text with line numbers: `no` stays a word, and a repeated key is an error."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import yaml

from ontovox.errors import OntovoxError, Place, Problems, unknown
from ontovox.files import MEGABYTE, is_file, read_text
from ontovox.files.yaml_slips import slip

MAX_MEGABYTES = 10
MAX_DEPTH = 60
MAX_NODES = 1_000_000

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MERGE = "<<"


class Node:
    """A YAML value that knows where it was written."""

    def __init__(self, node: yaml.Node, file: Path, problems: Problems) -> None:
        self._node = node
        self._problems = problems
        self.place = Place(file, node.start_mark.line + 1)
        self.file = file

    @property
    def is_mapping(self) -> bool:
        return isinstance(self._node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self._node, yaml.SequenceNode)

    @property
    def is_empty(self) -> bool:
        return self._node.tag.endswith(":null")

    def fail(self, cause: str) -> OntovoxError:
        return OntovoxError(cause, self.place)

    def text(self) -> str:
        if not isinstance(self._node, yaml.ScalarNode) or not self._node.value.strip():
            raise self.fail("expected some text here")
        if "\0" in self._node.value:
            raise self.fail("text cannot hold a null character")
        return " ".join(self._node.value.split())

    def verbatim(self) -> str:
        """With its spaces and line breaks as they were written."""
        self.text()
        return str(self._node.value)

    def file_beside(self, kind: str) -> Path:
        """The file that this names, from the folder of the one that it is written in."""
        if not is_file(path := self.file.parent / self.text()):
            raise self.fail(f"cannot find the {kind} {self.text()[:80]!r} beside the plan")
        return path

    def word(self, kind: str, allowed: Collection[str]) -> str:
        word = _keyword(self.text())
        if word not in allowed:
            raise self.fail(unknown(kind, word, allowed))
        return word

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise self.fail(f"expected a number, not {self.text()[:80]!r}")
        return int(number) if number.is_integer() else number

    def count(self, least: int = 0, most: float = math.inf) -> int:
        number = self.number()
        if not least <= number <= most or not isinstance(number, int):
            upward = "up" if math.isinf(most) else f"to {most:,}"
            raise self.fail(f"expected a whole number from {least} {upward}, not {self.text()[:80]}")
        return number

    def flag(self) -> bool:
        return _FLAGS[self.word("truth value", _FLAGS)]

    def entries(self) -> list["Node"]:
        """The members of a list. A single value is a list of one."""
        if isinstance(self._node, yaml.SequenceNode):
            return [self._child(node) for node in self._node.value]
        return [] if self.is_empty else [self]

    def texts(self) -> list[str]:
        return [entry.text() for entry in self.entries()]

    def names(self) -> list[tuple[str, Place]]:
        """Names in a list, or typed on one line with commas."""
        return [
            (name.strip(), entry.place) for entry in self.entries() for name in entry.text().split(",") if name.strip()
        ]

    def pairs(self) -> list[tuple["Node", "Node"]]:
        if self.is_empty:
            return []
        if not self.is_mapping:
            raise self.fail("expected `key: value` pairs here")
        merged: dict[str, tuple[Node, Node]] = {}
        own: dict[str, tuple[Node, Node]] = {}
        for key, value in (map(self._child, pair) for pair in self._node.value):
            if (name := key.text()) == _MERGE:
                for pair in (pair for source in value.entries() for pair in source.pairs()):
                    merged.setdefault(pair[0].text(), pair)
            elif name in own:
                self._problems.error(f"{name[:80]!r} is already given on line {own[name][0].place.line}", key.place)
            else:
                own[name] = (key, value)
        return list((merged | own).values())

    def fields(self, allowed: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        """The values of a mapping whose keys are fixed."""
        found: dict[str, Node] = {}
        for key, value in self.pairs():
            name = _keyword(key.text())
            if name in found:
                self._problems.error(f"{name!r} is given twice", key.place)
            elif name in allowed:
                found[name] = value
            elif value.is_empty and " " in key.text():
                self._problems.error(f"stray text {key.text()[:80]!r}; put quotes round text with a comma", key.place)
            else:
                self._problems.error(unknown("key", key.text(), allowed), key.place)
        if missing := [name for name in required if name not in found]:
            raise self.fail(f"missing key {missing[0]!r}")
        return found

    def _child(self, node: yaml.Node) -> "Node":
        return Node(node, self.file, self._problems)


def read_yaml(path: Path, problems: Problems) -> Node:
    text = read_text(path, MAX_MEGABYTES)
    try:
        _check_events(text, path)
        root = yaml.compose(text, LOADER)
    except yaml.MarkedYAMLError as error:
        line, cause = slip(text, error, LOADER)
        raise OntovoxError(f"not valid YAML: {cause}", Place(path, line)) from error
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise OntovoxError(
            f"not valid YAML: it has the character U+{error.character:04X}", Place(path, line)
        ) from error
    if root is None:
        raise OntovoxError("the file is empty", Place(path))
    return Node(root, path, problems)


def _keyword(text: str) -> str:
    return text.lower().replace("-", "_").replace(" ", "_")


class _Size(NamedTuple):
    nodes: int = 0
    characters: int = 0
    height: int = 0


def _check_events(text: str, path: Path) -> None:
    """Measure the document with its aliases expanded, without expanding them."""
    anchored: dict[str | None, _Size] = {}
    open_nodes: list[tuple[str | None, _Size]] = []
    heights = [0]
    nodes = characters = 0
    for event in yaml.parse(text, LOADER):
        size, cause = _Size(), ""
        if isinstance(event, yaml.ScalarEvent):
            size = anchored[event.anchor] = _Size(1, len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            size = anchored.get(event.anchor, size)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, _Size(nodes, characters)))
            anchored[event.anchor] = _Size(MAX_NODES + 1)
            heights.append(0)
            size = _Size(1)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            size = _Size(height=heights.pop() + 1)
            anchored[anchor] = _Size(nodes - before.nodes, characters - before.characters, size.height)
        nodes, characters = nodes + size.nodes, characters + size.characters
        heights[-1] = max(heights[-1], size.height)
        if nodes > MAX_NODES:
            cause = f"the file expands past the limit of {MAX_NODES:,} values"
        elif characters > MAX_MEGABYTES * MEGABYTE:
            cause = f"the file expands past the limit of {MAX_MEGABYTES} MB"
        elif len(open_nodes) + size.height > MAX_DEPTH:
            cause = f"the file expands past the limit of {MAX_DEPTH} levels of nesting"
        elif (getattr(event, "tag", None) or "").startswith("!"):
            cause = "YAML drops a word that starts with `!`; write `not` in a condition, or put the text in quotes"
        if cause:
            raise OntovoxError(cause, Place(path, event.start_mark.line + 1 if event.start_mark else None))
