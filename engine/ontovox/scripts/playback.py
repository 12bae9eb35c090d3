"""Plays a script against the real engine, and finds where the two part."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from ontovox.api import Dialogue, Domain, Turn, load
from ontovox.api.dialogue import Reply
from ontovox.api.domain import bundled_domains
from ontovox.errors import OntovoxError, Place
from ontovox.files import BUNDLED
from ontovox.scripts.reader import SILENCE, SUFFIX, Check, Say, Script

_ANYTHING = "..."


@dataclass
class Playback:
    script: Script
    domain: Domain
    dialogue: Dialogue
    transcript: list[tuple[str, str]] = field(default_factory=list)
    failure: str | None = None


def demo_scripts() -> dict[str, Path]:
    folder = BUNDLED / "demos"
    paths = sorted(folder.rglob(f"*{SUFFIX}"), key=lambda path: (len(path.parts), path))
    return {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}


def play(script: Script) -> Playback:
    domain, dialogue = _start(script)
    playback = Playback(script, domain, dialogue, [("S", dialogue.turn.say)])
    for step in script.steps:
        with _located(step.place):
            problem = _say(playback, step) if isinstance(step, Say) else _departure(domain, dialogue.turn, step)
        if problem:
            playback.failure = f"{step.place}: {problem}"
            break
    return playback


def shown(reply: Reply) -> str:
    """A reply as a script writes it."""
    if isinstance(reply, str):
        return " ".join(reply.split()) or SILENCE
    return " | ".join(text if score is None else f"{text} ({score:.2f})" for text, score in reply) or SILENCE


@contextmanager
def _located(place: Place) -> Iterator[None]:
    try:
        yield
    except OntovoxError as error:
        raise OntovoxError(error.cause, error.place or place) from error


@lru_cache(maxsize=8)
def _load_bundled(name: str, distance: int | None, ic_distance: float | None) -> Domain:
    return load(name, distance, ic_distance)


def _start(script: Script) -> tuple[Domain, Dialogue]:
    name, place = script.settings["domain"]
    limits = script.setting("distance"), script.setting("ic_distance")
    with _located(place):
        if name in bundled_domains():
            domain = _load_bundled(name, *limits)
        else:
            domain = load(script.path.parent / name if Path(name).suffix else name, *limits)
    options = {
        key: script.settings[key] for key in ("tolerance", "verify", "known", "at", "strict") if key in script.settings
    }
    for key, (value, place) in options.items():
        with _located(place):
            domain.start(**{key: value})
    return domain, domain.start(**{key: value for key, (value, _) in options.items()})


def _say(playback: Playback, step: Say) -> str | None:
    dialogue, heard = playback.dialogue, None
    prompt = dialogue.turn.say
    if dialogue.turn.done:
        return "the script goes on, but the dialogue is over"
    if step.after is not None:
        if step.after not in prompt:
            return f"the prompt does not have {step.after!r} in it: {prompt!r}"
        heard = prompt.index(step.after) + len(step.after)
        playback.transcript[-1] = ("S", prompt[:heard] + " (cut off)")
    turn = dialogue.reply(step.reply, heard)
    playback.transcript += [("U" if isinstance(step.reply, str) else "V", shown(step.reply)), ("S", turn.say)]
    return None


def _departure(domain: Domain, turn: Turn, check: Check) -> str | None:
    what, expected = check.what, check.expected
    if what in ("facts", "pending", "absent"):
        for name in expected:
            domain.model.plan.item(name)
    found: Any
    match what:
        case "s":
            return (
                None
                if _says(turn.say, expected)
                else f"expected the system to say {expected!r}, but it said {turn.say!r}"
            )
        case "facts":
            found = {name: turn.facts[name] for name in expected if name in turn.facts} if expected else turn.facts
        case "absent":
            found = {name: turn.facts[name] for name in expected if name in turn.facts}
            return f"expected no value, but found {found}" if found else None
        case "about":
            found = list(turn.about)
        case "outcome":
            found = str(turn.outcome).lower() if turn.done else "no outcome yet"
        case _:
            found = getattr(turn, what)
    return None if _same(found, expected) else f"expected {what} {expected!r}, but found {found!r}"


def _same(found: Any, expected: Any) -> bool:
    if isinstance(found, dict) and isinstance(expected, dict):
        return found.keys() == expected.keys() and all(_same(found[key], expected[key]) for key in found)
    if isinstance(found, list) and isinstance(expected, list):
        return len(found) == len(expected) and all(map(_same, found, expected))
    if isinstance(found, str):
        # YAML reads a choice named "no" or "1" as something else.
        spellings = ("yes", "true") if expected is True else ("no", "false") if expected is False else ()
        return found.lower() in (str(expected).lower(), *spellings)
    return bool(found == expected) and isinstance(found, bool) == isinstance(expected, bool)


def _says(said: str, pattern: str) -> bool:
    """Case, spacing and curly quotes aside; "..." stands for any words."""

    def plain(text: str) -> str:
        return " ".join(text.lower().translate({0x2019: "'", 0x201C: '"', 0x201D: '"', 0x2026: _ANYTHING}).split())

    rest, (first, *others) = plain(said), [part.strip() for part in plain(pattern).split(_ANYTHING)]
    if not others:
        return rest == first
    if not rest.startswith(first):
        return False
    rest = rest[len(first) :]
    for part in others[:-1]:
        if part not in rest:
            return False
        rest = rest[rest.index(part) + len(part) :]
    return rest.endswith(others[-1])
