"""Writes a dialogue down, as it goes, as a script that passes."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import wrap

from ontovox.api import Dialogue
from ontovox.api.events import Reply, nbest_as_json
from ontovox.api.loading import bundled_domains
from ontovox.errors import Place
from ontovox.meaning import Facts, Heard, Value
from ontovox.register import known_facts
from ontovox.register.samples import SampleRegister
from ontovox.scripts.playback import shown
from ontovox.scripts.reader import MAX_VALUE_CHARACTERS, UNKNOWN_WORDS, read_reply

_WIDTH = 116
_GLUE = "\0"
_STARTS_AN_ENTRY = re.compile(r" (?=#|:|[^ :]+ ?:)")
_PLAIN = re.compile(r"\w[\w./-]*")


class Recorder:
    """Call `lines` at the start, and again after each reply."""

    def __init__(self, dialogue: Dialogue, script: Path, domain: str, settings: Mapping[str, Value]) -> None:
        self._dialogue = dialogue
        if domain not in bundled_domains():
            domain = Path(os.path.relpath(Path(domain).absolute(), script.parent.resolve())).as_posix()
        if policy := settings.get("policy"):
            settings = {**settings, "policy": Path(os.path.relpath(policy, script.parent.resolve())).as_posix()}
        settings = {**settings, "pace": dialogue.options["pace"]}
        given = {key: value for key, value in settings.items() if value is not None and value is not False}
        self._header = [*(f"{key}: {written(value)}" for key, value in {"domain": domain, **given}.items()), ""]
        self._turns = 0
        self._facts: Facts = {}
        self._prompt = ""

    def lines(self) -> list[str]:
        """The lines for the latest turn; none if it has been written."""
        log, turn = self._dialogue.log, self._dialogue.turn
        if len(log) == self._turns or not self._dialogue.signed_in:
            return []
        reply, heard, say, event, sign_in, *_ = log[-1]
        if sign_in:
            # A script never holds the PIN, so it starts with the caller known.
            self._turns, self._facts, self._prompt = len(log), dict(turn.facts), say
            return [*self._header[:-1], f"known: {written(self._known(sign_in['facts']))[1:-1]}", ""]
        lines = [f"event: {event}"] if event else self._header
        if reply is not None:
            lines = [_reply_line(reply, heard, self._prompt)]
        lines = [*lines, *_prompt_lines(say), *self._checks()]
        self._turns, self._facts, self._prompt = len(log), dict(turn.facts), say
        return lines

    def _known(self, facts: Facts) -> Facts:
        """A caller may share a sample patient's id, and playing the script must not add the sample's record."""
        sample = SampleRegister().patient(str(self._dialogue.patient))
        lent = known_facts(self._dialogue.model.plan, sample) if sample else {}
        return facts | dict.fromkeys(name for name in lent if name not in facts)

    def _checks(self) -> Iterator[str]:
        turn, before = self._dialogue.turn, self._facts
        changed = {name: value for name, value in turn.facts.items() if name not in before or before[name] != value}
        if not turn.understood:
            yield "understood: no"
        for check, values in (("facts", changed), ("pending", turn.pending)):
            if values and len(pairs := written(values)[1:-1]) <= MAX_VALUE_CHARACTERS - 100:
                yield f"{check}: {pairs}"
        if dropped := [name for name in before if name not in turn.facts]:
            yield f"absent: {', '.join(dropped)}"
        if turn.done:
            yield f"outcome: {'none' if turn.outcome is None else written(turn.outcome)}"


def written(value: Value) -> str:
    """A value as a script has it."""
    match value:
        case None:
            return "unknown"
        case bool():
            return "yes" if value else "no"
        case dict():
            return "{" + ", ".join(f"{name}: {written(part)}" for name, part in value.items()) + "}"
        case list() | tuple():
            return "[" + ", ".join(map(written, value)) + "]"
        case str() if not _PLAIN.fullmatch(value) or value.lower() in UNKNOWN_WORDS:
            return quoted(value)
    return str(value)


def quoted(text: str) -> str:
    """A YAML string on one line."""
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(text, ensure_ascii=False))


def _reply_line(reply: Reply, heard: int | None, prompt: str) -> str:
    """The plain form where it reads back as the same reply, and JSON where it would not."""
    reply = reply.strip() if isinstance(reply, str) else [(text, score) for text, score in reply]
    key, text = "u" if isinstance(reply, str) else "v", shown(reply)
    if heard is not None:
        text = f'(after "{" ".join(prompt[:heard].split()[-4:])}") {text}'
    say = read_reply(key, text, Place(""))
    is_plain = isinstance(reply, str) or not any(isinstance(words, Heard) for words, _ in reply)
    if is_plain and text.isprintable() and (say.reply, say.heard_of(prompt)) == (reply, heard):
        return f"{key.upper()}: {text}"
    message: dict[str, Value] = {"text": reply}
    if not isinstance(reply, str):
        message = {"nbest": nbest_as_json(reply)}
    return f"reply: {json.dumps(message if heard is None else message | {'heard': heard})}"


def _prompt_lines(say: str) -> list[str]:
    """A line is never broken before a word that would read as a key or a comment."""
    text = "".join(character if character.isprintable() else "..." for character in " ".join(say.split()))
    glued = f"S:{_GLUE}{_STARTS_AN_ENTRY.sub(_GLUE, text)}"
    lines = wrap(glued, _WIDTH, subsequent_indent="   ", break_long_words=False, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines]
