"""Why the engine did what it did in the latest turn, as JSON data and as lines of text."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from ontovox.api import Dialogue
from ontovox.dialogue.games import Ask, Clarify, Confirm, Game, Identify
from ontovox.linking import DomainModel
from ontovox.meaning import Claim, Reading
from ontovox.plan.members import plain
from ontovox.scripts.recording import written

Trace = dict[str, Any]


def trace(dialogue: Dialogue) -> Trace:
    """The reading of the last reply, the rules that it fired, the open games (current first) and the task states."""
    model, state = dialogue.model, dialogue.manager.state
    reading = dialogue.reading if dialogue.manager.revised is None else dialogue.manager.revised
    games = [state.game, *(game for game in state.agenda if game != state.game)]
    return {
        "turn": dialogue.manager.turn,
        "reading": _reading(model, reading) if dialogue.manager.turn else None,
        "rules": list(dialogue.manager.response.rules),
        "games": [_game(model, game) for game in games],
        "topics": [_label(model, topic) for topic in state.topics],
        "tasks": {name: str(state.progress.states.get(name, "dormant")) for name in model.plan.tasks},
        "open_items": list(state.progress.open_items),
        "arguments": [
            {"decision": name, "candidate": each.candidate, "stance": str(each.stance), "because": each.because}
            for name, verdict in state.progress.verdicts.items()
            for each in verdict.arguments
        ],
    }


def trace_lines(now: Trace, before: Trace | None = None) -> list[str]:
    """Given the turn before, only the tasks and arguments that have changed are listed."""
    tasks, arguments = (before["tasks"], before["arguments"]) if before else ({}, [])
    sections = {
        "read": list(_reading_lines(now["reading"])) or ["nothing"] if now["reading"] else [],
        "rules": [", ".join(now["rules"])],
        "games": [" < ".join(f"{game['game']} {', '.join(game['about'])}".strip() for game in now["games"])],
        "topics": [", ".join(now["topics"])],
        "tasks": [", ".join(f"{n} {s.replace('_', ' ')}" for n, s in now["tasks"].items() if tasks.get(n) != s)],
        "holds": ["{stance} {candidate}: {because}".format(**a) for a in now["arguments"] if a not in arguments],
    }
    return [f"{heading:7}{line}" for heading, lines in sections.items() for line in lines if line]


def _label(model: DomainModel, about: str) -> str:
    return model.ontology[about].label if about in model.ontology else about


def _reading(model: DomainModel, reading: Reading) -> Trace:
    return {
        "text": reading.text,
        "spoken": reading.spoken,
        "confidence": reading.confidence,
        "claims": [_claim(model, claim) for claim in reading.claims],
        "ambiguities": [
            {"words": words, "concepts": [_label(model, concept) for concept in concepts]}
            for words, concepts in reading.ambiguities
        ],
        "updates": [asdict(told) | {"covered_sides": sorted(told.covered_sides)} for told in reading.updates],
        "answer": reading.answer and str(reading.answer),
        "answer_doubt": reading.answer_doubt,
        "request": reading.request and str(reading.request),
        "named": [_label(model, about) for about in reading.named],
        "flags": [flag for flag in ("silent", "aside", "beyond_tolerance") if getattr(reading, flag)],
    }


def _claim(model: DomainModel, claim: Claim) -> Trace:
    return {
        "about": _label(model, claim.about),
        "value": plain(claim.value),
        "items": list(model.items_touched(claim.about, claim.value)),
        "confidence": claim.confidence,
        "doubt": claim.doubt,
        "corrects": claim.corrects,
    }


def _game(model: DomainModel, game: Game) -> Trace:
    about: list[str] = []
    match game:
        case Ask(item, path):
            about = [".".join(map(str, (item, *path)))]
        case Identify(told):
            about = [f"{told.collection}.{game.member}"]
        case Clarify(candidates):
            about = [_label(model, concept) for concept in candidates]
        case Confirm(claims):
            about = [_label(model, claim.about) for claim in claims]
    return {"game": type(game).__name__.lower(), "move": str(game.move), "about": about}


def _reading_lines(reading: Trace) -> Iterator[str]:
    if reading["spoken"] and reading["text"]:
        yield f"heard {written(reading['text'])}, confidence {reading['confidence']:.2f}"
    for claim in reading["claims"]:
        settles = "" if claim["items"] == [claim["about"]] else f" -> {', '.join(claim['items']) or 'no item'}"
        yield f"{claim['about']} = {written(claim['value'])}{settles}{_remarks(claim['doubt'], claim['corrects'])}"
    for ambiguity in reading["ambiguities"]:
        yield f"{written(ambiguity['words'])} may mean {' or '.join(ambiguity['concepts'])}"
    for told in reading["updates"]:
        for change in told["members"]:
            values = change["values"] | {told["nested"]: [part["values"] for part in change["parts"]]}
            which = "" if change["position"] is None else f".{change['position']}"
            said = "withdrawn" if change["withdrawn"] else written({k: v for k, v in values.items() if v != []})
            yield f"{told['collection']}{which}: {said}{_remarks(told['doubt'], told['corrects'])}"
        for key in ("covered_sides", "left_out"):
            if told[key]:
                yield f"{key.replace('_', ' ')}: {', '.join(told[key])}"
    if reading["answer"]:
        yield f"answer {reading['answer']}{_remarks(reading['answer_doubt'])}"
    if reading["request"]:
        yield f"request {reading['request']}"
    if reading["named"]:
        yield f"named {', '.join(reading['named'])}"
    yield from (flag.replace("_", " ") for flag in reading["flags"])


def _remarks(doubt: str, corrects: bool = False) -> str:
    return " (a correction)" * corrects + f" (in doubt: {doubt})" * bool(doubt)
