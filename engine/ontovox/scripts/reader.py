"""Reads a dialogue script."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from ontovox.api.dialogue import Reply
from ontovox.errors import OntovoxError, Place, unknown
from ontovox.files import read_text
from ontovox.language import Hypothesis

SUFFIX = ".dialogue"
SILENCE = "(silence)"
MAX_MEGABYTES = 5
MAX_VALUE_CHARACTERS = 20_000

SETTINGS = ("title", "domain", "tolerance", "verify", "known", "at", "strict", "distance", "ic_distance")
CHECKS = ("s", "facts", "pending", "absent", "move", "about", "outcome", "understood")
_SETTING_TYPES: dict[str, tuple[type, ...]] = {"verify": (str,), "strict": (bool,), "ic_distance": (int, float)}
_REPLIES = ("u", "v")
_LONG_KEYS = {"system": "s", "user": "u", "voice": "v"}
_BARGE_IN = re.compile(r'\(after "([^"]*)"\)\s*')
_CONFIDENCE = re.compile(r"\s*\(([01]?(?:\.\d+)?)(?<!\()\)$")


class Say(NamedTuple):
    reply: Reply
    after: str | None
    """For a barge-in, the words of the prompt that were spoken last."""
    place: Place


class Check(NamedTuple):
    what: str
    expected: Any
    place: Place


@dataclass
class Script:
    path: Path
    settings: dict[str, tuple[Any, Place]] = field(default_factory=dict)
    steps: list[Say | Check] = field(default_factory=list)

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
            script.steps.append(_reply(key, text, place))
        else:
            script.steps.append(Check(key, _expected(key, text, place), place))
    if "domain" not in script.settings:
        raise OntovoxError("a script starts by naming its `domain:`", Place(path, 1))
    if not any(isinstance(step, Check) for step in script.steps):
        raise OntovoxError("the script checks nothing; add an `S:`, `facts:` or `outcome:` line", Place(path))
    return script


def _entries(path: Path) -> list[tuple[str, str, Place]]:
    """Each `key: text` line, with any indented lines that continue it."""
    entries: list[tuple[str, str, Place]] = []
    keys = (*SETTINGS, *_REPLIES, *CHECKS)
    indent = 0
    for number, line in enumerate(read_text(path, MAX_MEGABYTES).splitlines(), 1):
        text = line.strip()
        if not text or text.startswith("#"):
            continue
        key, colon, rest = text.partition(":")
        key = key.strip().lower().replace("-", "_")
        key = _LONG_KEYS.get(key, key)
        depth = len(line) - len(line.lstrip())
        if colon and key in keys:
            entries.append((key, rest.strip(), Place(path, number)))
            indent = depth
        elif entries and depth > indent and entries[-1][0] not in _REPLIES:
            entries[-1] = (entries[-1][0], f"{entries[-1][1]} {text}".strip(), entries[-1][2])
        else:
            cause = unknown("kind of line", key, keys) if colon else "expected `S:`, `U:` or another `key: value` line"
            raise OntovoxError(cause, Place(path, number))
    return entries


def _setting(key: str, text: str, place: Place) -> Any:
    if key in ("title", "domain", "at"):
        return text
    if key == "known":
        return _values(text, place)
    value = text.lower() if key == "verify" else _yaml(text, place)
    if type(value) not in _SETTING_TYPES.get(key, (int,)):
        raise OntovoxError(f"{text!r} is not a value for `{key}`", place)
    return value


def _reply(key: str, text: str, place: Place) -> Say:
    barge_in = _BARGE_IN.match(text)
    text = text[barge_in.end() :] if barge_in else text
    text = "" if text.lower() == SILENCE else text
    reply = text if key == "u" else [_hypothesis(part.strip()) for part in text.split("|") if part.strip()]
    return Say(reply, barge_in[1] if barge_in else None, place)


def _hypothesis(text: str) -> Hypothesis:
    scored = _CONFIDENCE.search(text)
    return (text[: scored.start()], float(scored[1])) if scored else (text, None)


def _expected(key: str, text: str, place: Place) -> Any:
    if key in ("facts", "pending"):
        return _values(text, place)
    if key in ("absent", "about"):
        return [name for name in re.split(r"[\s,;]+", text) if name]
    if key == "understood":
        return _yaml(text, place)
    return text if key == "s" else text.lower()


def _values(text: str, place: Place) -> dict[str, Any]:
    if text.lower() in ("", "none", "nothing"):
        return {}
    values = _yaml(text if text.startswith("{") else f"{{{text}}}", place)
    if not isinstance(values, dict) or not all(isinstance(name, str) and name.isidentifier() for name in values):
        raise OntovoxError("expected `item: value` pairs, parted by commas", place)
    return {name: None if value == "unknown" else value for name, value in values.items()}


def _yaml(text: str, place: Place) -> Any:
    try:
        if len(text) > MAX_VALUE_CHARACTERS or any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise OntovoxError(f"a value has at most {MAX_VALUE_CHARACTERS:,} characters, and no alias", place)
        return yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise OntovoxError(f"cannot read {text[:80]!r}: {getattr(error, 'problem', 'bad value')}", place) from error
