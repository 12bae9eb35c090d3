"""Plays a script against the real engine, and finds where the two part."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from ontovox.api import Dialogue, Domain, Turn, load
from ontovox.api.events import Reply
from ontovox.api.loading import bundled_domains
from ontovox.errors import OntovoxError, located, unknown
from ontovox.files import BUNDLED, is_file, is_folder
from ontovox.files.notation import Notation
from ontovox.linking import DomainModel
from ontovox.meaning import UNDECIDED, Facts, Pace
from ontovox.plan.model import Plan
from ontovox.readers import NAMES as READERS
from ontovox.scripts.coverage import Coverage
from ontovox.scripts.reader import SILENCE, SUFFIX, Check, Event, Say, Script
from ontovox.scripts.written import spelt, typed

_ANYTHING = "..."
_NOTATION = Notation(decimal="point")
_TYPOGRAPHY = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"', 0x2013: "-", 0x2026: _ANYTHING}


@dataclass
class Playback:
    script: Script
    domain: Domain
    dialogue: Dialogue
    coverage: Coverage
    transcript: list[tuple[str, str]] = field(default_factory=list)
    failure: str | None = None


def demo_scripts() -> dict[str, Path]:
    folder = BUNDLED / "demos"
    paths = sorted(folder.rglob(f"*{SUFFIX}"), key=lambda path: (len(path.parts), path))
    return {path.relative_to(folder).with_suffix("").as_posix(): path for path in paths}


def play(script: Script, load_file: Callable[..., Domain] = load, readers: tuple[str, ...] | None = None) -> Playback:
    """`load_file` loads a plan that is not bundled. A caller with many scripts may give one that remembers.

    `readers` replace those that the script names.
    """
    domain, dialogue = _start(script, load_file, readers)
    playback = Playback(script, domain, dialogue, Coverage(domain.model.plan), [("S", dialogue.turn.say)])
    playback.coverage.observe(dialogue)
    for step in script.steps:
        with located(step.place):
            problem = (
                _departure(domain.model, dialogue.turn, step) if isinstance(step, Check) else _take(playback, step)
            )
        if problem:
            playback.failure = f"{step.place}: {problem}"
            break
        if not isinstance(step, Check):
            playback.coverage.observe(dialogue)
    return playback


def coverage_of(playbacks: Iterable[Playback]) -> dict[Path, Coverage]:
    """For each plan file, what its passing scripts cover between them."""
    plans: dict[Path, Coverage] = {}
    for playback in playbacks:
        plan = playback.coverage.plan
        together = plans.setdefault(plan.path.resolve(), Coverage(plan))
        if not playback.failure:
            together.include(playback.coverage)
    return plans


def expected_outcome(plan: Plan, words: list[str]) -> list[str]:
    """The outcome that an author's words name, in the form that `outcome_names` gives."""
    candidates = [candidate for decision in plan.decisions() for candidate in decision.candidates]
    names = {candidate.label: candidate.name for candidate in candidates} | {"none": "", UNDECIDED: UNDECIDED}
    names |= {candidate.name: candidate.name for candidate in candidates}
    own = [*(candidate.name for candidate in candidates), UNDECIDED, "none"]
    found = set()
    for word in words:
        if not (name := spelt(word, own) or spelt(word, names)):
            raise OntovoxError(unknown("outcome", word, own))
        found.add(names[name])
    return sorted(found - {""})


def outcome_names(outcome: str | Iterable[str] | None) -> list[str]:
    return [outcome] if isinstance(outcome, str) else sorted(outcome or ())


def shown(reply: Reply) -> str:
    """A reply as a script writes it."""
    if isinstance(reply, str):
        return " ".join(reply.split()) or SILENCE
    return " | ".join(text if score is None else f"{text} ({score:.2f})" for text, score in reply) or SILENCE


_load_bundled = lru_cache(maxsize=8)(load)


def _start(
    script: Script, load_file: Callable[..., Domain], readers: tuple[str, ...] | None
) -> tuple[Domain, Dialogue]:
    name, place = script.settings["domain"]
    limits = script.setting("distance"), script.setting("ic_distance"), readers or script.setting("readers")
    for reader in (reader for reader in script.setting("readers", ()) if reader not in READERS):
        raise OntovoxError(unknown("reader", reader, READERS), script.settings["readers"][1])
    with located(place):
        if name in bundled_domains():
            domain = _load_bundled(name, *limits)
        elif is_file(beside := script.path.parent / name) or is_folder(beside):
            domain = load_file(beside, *limits)
        elif Path(name).suffix or len(Path(name).parts) > 1:
            raise OntovoxError(f"cannot find the plan {name[:80]!r} from the script's folder")
        else:
            raise OntovoxError(f"{unknown('domain', name, bundled_domains())} (or give the path of a plan file)")
    # Not the plan's pace: a script that names none was recorded when every dialogue was stepwise.
    options: dict[str, Any] = {"pace": Pace.STEPWISE}
    for key, (value, place) in script.settings.items():
        if key in ("tolerance", "verify", "pace", "known", "at", "strict"):
            with located(place):
                options[key] = _facts(domain.model, value) if key == "known" else value
                if key == "at":
                    options[key] = _item_name(domain.model.plan, value)
                domain.start(**{key: options[key]})
    if "policy" in script.settings:
        name, place = script.settings["policy"]
        with located(place):
            return domain, domain.start(**options, policy=script.path.parent / name)
    return domain, domain.start(**options)


def _item_name(plan: Plan, name: str) -> str:
    return name if name in plan.items else plan.item(spelt(name, plan.items) or name).name


def _facts(model: DomainModel, written: dict[str, Any], found: Facts | None = None) -> Facts:
    plan = model.plan
    values = {_item_name(plan, name): value for name, value in written.items()}
    if len(values) < len(written):
        raise OntovoxError("an item is given twice")
    # A derived item has no type of its own, so what it holds decides whether 007 and "no" are text.
    words = {name for name in values if found and plan.items[name].derive and _is_words(found.get(name))}
    return {name: v if name in words else typed(plan.items[name], v, _NOTATION, model) for name, v in values.items()}


def _is_words(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, list) and all(map(_is_words, value)))


def _take(playback: Playback, step: Say | Event) -> str | None:
    dialogue = playback.dialogue
    prompt = dialogue.turn.say
    if dialogue.turn.done:
        return "the script goes on, but the dialogue is over"
    if isinstance(step, Event):
        playback.transcript.append(("S", dialogue.trigger(_item_name(dialogue.model.plan, step.name)).say))
        return None
    heard = step.heard_of(prompt)
    if step.after is not None:
        if heard is None:
            return f"the prompt does not have {step.after!r} in it: {prompt!r}"
        playback.transcript[-1] = ("S", prompt[:heard] + " (cut off)")
    turn = dialogue.reply(step.reply, heard)
    playback.transcript += [("U" if isinstance(step.reply, str) else "V", shown(step.reply)), ("S", turn.say)]
    return None


def _departure(model: DomainModel, turn: Turn, check: Check) -> str | None:
    plan, what, expected = model.plan, check.what, check.expected
    found: Any
    match what:
        case "s":
            if _says(turn.say, expected):
                return None
            return f"expected the system to say {expected!r}, but it said {turn.say!r}"
        case "facts":
            expected = _facts(model, expected, turn.facts)
            found = {name: turn.facts[name] for name in expected if name in turn.facts} if expected else turn.facts
        case "pending":
            expected, found = _facts(model, expected), turn.pending
        case "absent":
            names = [_item_name(plan, name) for name in expected]
            found = {name: turn.facts[name] for name in names if name in turn.facts}
            return f"expected no value, but found {found}" if found else None
        case "about":
            found = list(turn.about)
            expected = [name if name in found else spelt(name, plan.all_items()) or name for name in expected]
        case "outcome":
            wanted, chosen = expected_outcome(plan, expected), outcome_names(turn.outcome)
            if turn.done and wanted == chosen:
                return None
            found = ", ".join(chosen) or "none" if turn.done else "no outcome yet"
            return f"expected outcome {', '.join(wanted) or 'none'!r}, but found {found!r}"
        case _:
            found = getattr(turn, what)
    if _same(found, expected):
        return None
    why = _why_not_there(turn, what, expected) if what in ("facts", "pending") else ""
    return f"expected {what} {expected!r}, but found {found!r}{why}"


def _why_not_there(turn: Turn, what: str, expected: Facts) -> str:
    """Where the values went that a `facts` or `pending` check did not find."""
    if what == "pending":
        stored = {name: turn.facts[name] for name in expected if name in turn.facts and name not in turn.pending}
        return f"; {stored} is already recorded, so check it with `facts:`" if stored else ""
    wrong = [name for name in expected if name not in turn.facts or not _same(turn.facts[name], expected[name])]
    if held := {name: turn.pending[name] for name in wrong if name in turn.pending}:
        return f"; {held} is pending: confirm it with a reply first, or check it with `pending:`"
    return f"; the system said {turn.say!r}" if wrong else ""


def _same(found: Any, expected: Any) -> bool:
    if isinstance(found, dict) and isinstance(expected, dict):
        return found.keys() == expected.keys() and all(_same(found[key], expected[key]) for key in found)
    if isinstance(found, list) and isinstance(expected, list):
        if all(isinstance(part, str) for part in found + expected):
            return sorted(found) == sorted(expected)
        return len(found) == len(expected) and all(map(_same, found, expected))
    if isinstance(found, str) and expected is not None:
        return found.casefold() == str(expected).casefold()
    return bool(found == expected) and isinstance(found, bool) == isinstance(expected, bool)


def _says(said: str, pattern: str) -> bool:
    """Case, spacing and curly quotes aside; "..." stands for any words."""

    def plain(text: str) -> str:
        return " ".join(text.lower().translate(_TYPOGRAPHY).split())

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
