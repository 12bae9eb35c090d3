"""Reads a dialogue script."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ontovox.api.events import Reply, reply_from_json
from ontovox.errors import OntovoxError, Place, unknown
from ontovox.files import YAML_SUFFIXES, read_text
from ontovox.files.yaml_nodes import LOADER
from ontovox.language import Hypothesis
from ontovox.meaning import Move
from ontovox.scripts.written import as_words, folded, truth

SUFFIX = ".dialogue"
SILENCE = "(silence)"
MAX_MEGABYTES = 5
MAX_VALUE_CHARACTERS = 20_000
MAX_VALUE_DEPTH = 10
UNKNOWN_WORDS = ("unknown", "null", "~")

SETTINGS = (
    "title",
    "domain",
    "tolerance",
    "verify",
    "pace",
    "known",
    "at",
    "strict",
    "policy",
    "distance",
    "ic_distance",
    "readers",
)
CHECKS = ("s", "facts", "pending", "absent", "move", "about", "outcome", "understood", "emergency")
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl")
_REPLIES = ("u", "v", "reply")
_SPEECH = ("s", *_REPLIES)
_PAIRS = ("known", "facts", "pending")
_KEYS = (*SETTINGS, *_REPLIES, "event", *CHECKS)
_LONG_KEYS = {"reader": "readers", "system": "s", "user": "u", "voice": "v"}
_BARGE_IN = re.compile(r'\(after ["\u201c]([^"\u201d]*)["\u201d]\)\s*', re.IGNORECASE)
_CONFIDENCE = re.compile(r"\((\d+(?:[.,]\d+)?|\.\d+)\)$")
_NOT_IN_A_NAME = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")
_NEW_PAIR = re.compile(r"\w[\w -]*:")


class Say(NamedTuple):
    reply: Reply
    after: str | int | None
    """For a barge-in, the words of the prompt that were spoken last, or how many characters were."""
    place: Place

    def heard_of(self, prompt: str) -> int | None:
        """How much of the prompt was spoken; None for all of it, or if it lacks the words."""
        if not isinstance(self.after, str):
            return self.after
        return prompt.index(self.after) + len(self.after) if self.after in prompt else None


class Event(NamedTuple):
    name: str
    place: Place


class Check(NamedTuple):
    what: str
    expected: Any
    place: Place


@dataclass
class Script:
    path: Path
    settings: dict[str, tuple[Any, Place]] = field(default_factory=dict)
    steps: list[Say | Event | Check] = field(default_factory=list)

    def setting(self, name: str, default: Any = None) -> Any:
        return self.settings[name][0] if name in self.settings else default

    @property
    def title(self) -> str:
        return str(self.setting("title", self.path.stem))


def read_script(path: Path) -> Script:
    script = Script(path)
    for key, text, place in _entries(path):
        if key in SETTINGS:
            if script.steps or key in script.settings:
                raise OntovoxError(f"`{key}` is given once, before the dialogue starts", place)
            script.settings[key] = (_setting(key, text, place), place)
        elif key in _REPLIES:
            script.steps.append(read_reply(key, text, place))
        elif key == "event":
            script.steps.append(Event(text, place))
        else:
            script.steps.append(Check(key, _expected(key, text, place), place))
    if "domain" not in script.settings:
        raise OntovoxError("a script starts by naming its `domain:`", Place(path, 1))
    if not any(isinstance(step, Check) for step in script.steps):
        raise OntovoxError("the script checks nothing; add an `S:`, `facts:` or `outcome:` line", Place(path))
    return script


def _entries(path: Path) -> list[tuple[str, str, Place]]:
    """Each `key: text` line, with any indented lines that continue it."""
    entries: list[tuple[str, list[str], Place]] = []
    indent = 0
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path, MAX_MEGABYTES).replace("\t", "    ")), 1):
        text = line.strip()
        if not text or text.startswith("#"):
            continue
        key, colon, rest = text.partition(":")
        key = _LONG_KEYS.get(key := folded(key), key)
        depth = len(line) - len(line.lstrip())
        above, parts, _ = entries[-1] if entries and depth > indent else ("", [], None)
        # An item may share its name with a key, such as `title`.
        awaited = above in _PAIRS and key not in _SPEECH and (not parts[0] or parts[-1].endswith(","))
        if colon and key in _KEYS and not awaited:
            entries.append((key, [rest.strip()], Place(path, number)))
            indent = depth
        elif above and above not in _REPLIES:
            parted = above in _PAIRS and _NEW_PAIR.match(text) and parts[-1][-1:] not in ",:[{"
            parts.append(f", {text}" if parted else text)
        else:
            cause = unknown("kind of line", key, _KEYS) if colon else "expected `S:`, `U:` or another `key: value` line"
            if path.suffix.lower() in YAML_SUFFIXES and not any(key == "domain" for key, _, _ in entries):
                cause = f"this looks like a plan; `ontovox check` checks a plan, and `ontovox test` runs {SUFFIX} files"
            elif path.suffix.lower() in _TABLE_SUFFIXES and not entries:
                cause = "this looks like a table of cases, not a script; run it with `ontovox decide DOMAIN CASES`"
            raise OntovoxError(cause, Place(path, number))
    return [(key, ("\n " if key in _PAIRS else " ").join(parts).strip(), place) for key, parts, place in entries]


def _setting(key: str, text: str, place: Place) -> Any:
    if key == "title":
        return text
    if key == "known":
        return _values(text, place)
    if key == "readers":
        return tuple(name for name in re.findall(r"[^\s,\[\]\"']+", text.lower()) if name != "none")
    word = _yaml(text, place)
    with suppress(ValueError):
        match key, word:
            case "domain" | "at" | "policy", str() if not _NOT_IN_A_NAME.search(word):
                return word
            case "verify" | "pace", str():
                return word.lower()
            case "strict", str() if truth(word) is not None:
                return truth(word)
            case "ic_distance", str():
                return float(word.replace(",", "."))
            case "tolerance" | "distance", str():
                return int(word)
    raise OntovoxError(f"{text[:80]!r} is not a value for `{key}`", place)


def read_reply(key: str, text: str, place: Place) -> Say:
    if key == "reply":
        try:
            return Say(*reply_from_json(json.loads(text)), place)
        except (OntovoxError, ValueError, RecursionError) as error:
            raise OntovoxError(f"a `reply:` is one line of JSON: {error}", place) from error
    barge_in = _BARGE_IN.match(text)
    text = text[barge_in.end() :] if barge_in else text
    text = "" if text.lower() == SILENCE else text
    reply = text if key == "u" else [_hypothesis(part.strip()) for part in text.split("|") if part.strip()]
    return Say(reply, barge_in[1] if barge_in else None, place)


def _hypothesis(text: str) -> Hypothesis:
    scored = _CONFIDENCE.search(text)
    return (text[: scored.start()].rstrip(), float(scored[1].replace(",", "."))) if scored else (text, None)


def _expected(key: str, text: str, place: Place) -> Any:
    if key == "s":
        return text
    if key in _PAIRS:
        return _values(text, place)
    if key == "outcome":
        words = _yaml(text if text.startswith("[") else f"[{text}\n]", place)
        if isinstance(words, list) and (words or text.startswith("[")):
            return as_words(words)
        raise OntovoxError("expected a candidate, `undecided` or `none`", place)
    text = text.partition("#")[0].strip()
    if key in ("absent", "about"):
        names = re.findall(r"[^\s,;\[\]]+", text)
        if key == "absent" and not names:
            raise OntovoxError("name the items that should have no value", place)
        return names
    if key == "emergency":
        return None if text.lower() == "none" else text
    if key == "understood":
        if truth(text) is None:
            raise OntovoxError(f"expected yes or no, not {text[:80]!r}", place)
        return truth(text)
    if text.lower() not in list(Move):
        raise OntovoxError(unknown("move", text, map(str, Move)), place)
    return text.lower()


def _values(text: str, place: Place) -> dict[str, Any]:
    """The values stay text until the plan says what type each has, so that 007 and no mean what they say."""
    if text.lower() in ("", "none", "nothing"):
        return {}
    values = _yaml(text if text.startswith("{") else f"{{{text}\n}}", place)
    if not isinstance(values, dict):
        raise OntovoxError("expected `item: value` pairs, parted by commas", place)
    return values


def _yaml(text: str, place: Place) -> Any:
    if len(text) > MAX_VALUE_CHARACTERS:
        raise OntovoxError(f"a value has at most {MAX_VALUE_CHARACTERS:,} characters", place)
    # The quick parser refuses the escape by which a recording holds half a character.
    loader = yaml.SafeLoader if "\\U" in text else LOADER
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_VALUE_DEPTH:
                raise OntovoxError(f"a value nests at most {MAX_VALUE_DEPTH} deep", place)
            if getattr(event, "anchor", None) or getattr(event, "tag", None):
                raise OntovoxError(
                    "a value has no alias or tag; put quotes round text that starts with *, & or !", place
                )
        return _unwrapped(yaml.compose(text, loader), place)
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise OntovoxError(f"cannot read {text[:80]!r}: {getattr(error, 'problem', 'bad value')}", place) from error


def _unwrapped(node: yaml.Node | None, place: Place) -> Any:
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value.lower() in UNKNOWN_WORDS else node.value
    if isinstance(node, yaml.SequenceNode):
        return [_unwrapped(part, place) for part in node.value]
    if node is None:
        return None
    pairs: dict[str, Any] = {}
    for key, value in node.value:
        if not isinstance(key.value, str) or value.value == "":
            cause = "expected `item: value` pairs, with a space after each colon and a comma between pairs"
            raise OntovoxError(f"{cause}, not {key.value!r}" if isinstance(key.value, str) else cause, place)
        if key.value in pairs:
            raise OntovoxError(f"{key.value!r} is given twice", place)
        pairs[key.value] = _unwrapped(value, place)
    return pairs
