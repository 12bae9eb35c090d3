"""YAML as raw text with line numbers: `no` stays a word, and a repeated key is an error."""

import math
from collections.abc import Collection
from pathlib import Path

import yaml

from ontovox.errors import OntovoxError, Place, Problems, unknown
from ontovox.files import read_text

MAX_MEGABYTES = 10
MAX_DEPTH = 60
MAX_NODES = 1_000_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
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
    def is_empty(self) -> bool:
        return self._node.tag.endswith(":null")

    def fail(self, cause: str) -> OntovoxError:
        return OntovoxError(cause, self.place)

    def text(self) -> str:
        if not isinstance(self._node, yaml.ScalarNode) or not self._node.value.strip():
            raise self.fail("expected some text here")
        return " ".join(self._node.value.split())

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
            raise self.fail(f"expected a number, not {self.text()!r}")
        return int(number) if number.is_integer() else number

    def count(self) -> int:
        number = self.number()
        if number < 0 or not isinstance(number, int):
            raise self.fail(f"expected a whole number from 0 up, not {number}")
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
            if key.text() == _MERGE:
                merged = {k.text(): (k, v) for source in value.entries() for k, v in source.pairs()} | merged
            elif key.text() in own:
                first = own[key.text()][0].place.line
                self._problems.error(f"{key.text()!r} is already given on line {first}", key.place)
            else:
                own[key.text()] = (key, value)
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
                self._problems.error(f"stray text {key.text()!r}; put quotes round text with a comma", key.place)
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
        _check_size(text, path)
        root = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        tabbed = line and "\t" in "".join(text.split("\n")[line - 1 : line])
        cause = "indent with spaces, not tabs" if tabbed else " ".join(filter(None, [error.context, error.problem]))
        raise OntovoxError(f"not valid YAML: {cause}", Place(path, line)) from error
    except yaml.YAMLError as error:
        raise OntovoxError(f"not valid YAML: {str(error).splitlines()[0]}", Place(path)) from error
    if root is None:
        raise OntovoxError("the file is empty", Place(path))
    return Node(root, path, problems)


def _keyword(text: str) -> str:
    return text.lower().replace("-", "_").replace(" ", "_")


def _check_size(text: str, path: Path) -> None:
    """Measure the document with its aliases expanded, without expanding them."""
    anchored: dict[str | None, tuple[int, int]] = {}
    open_nodes: list[tuple[str | None, int]] = []
    heights = [0]
    nodes = 0
    for event in yaml.parse(text, _LOADER):
        size = height = 0
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, nodes))
            anchored[event.anchor] = (MAX_NODES + 1, 0)
            heights.append(0)
            size = 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            height = heights.pop() + 1
            anchored[anchor] = (nodes - before, height)
        elif isinstance(event, yaml.NodeEvent):
            size, height = anchored.get(event.anchor, (1, 0)) if isinstance(event, yaml.AliasEvent) else (1, 0)
        nodes += size
        heights[-1] = max(heights[-1], height)
        if nodes > MAX_NODES or len(open_nodes) + height > MAX_DEPTH:
            limit = f"{MAX_NODES:,} values" if nodes > MAX_NODES else f"{MAX_DEPTH} levels of nesting"
            line = event.start_mark.line + 1 if event.start_mark else None
            raise OntovoxError(f"the file expands past the limit of {limit}", Place(path, line))
