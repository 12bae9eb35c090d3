"""The measures of recognition, from a manifest of recordings and their transcripts."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ontovox.api import Dialogue, Domain
from ontovox.errors import OntovoxError, located
from ontovox.grammar.automaton import Automaton
from ontovox.research.alignment import Counts, align
from ontovox.research.figures import Run, Series
from ontovox.research.measures import concept_counts, perplexity_of, surprise, unknown_words, words_of
from ontovox.research.sheets import NO_VALUE, Line, read_sheet
from ontovox.research.statistics import ratio

COLUMNS = {
    "id": ("utterance id",),
    "audio": ("wav", "file", "path", "recording", "audio file"),
    "transcript": ("text", "reference", "said"),
    "at": ("item", "question"),
    "hypothesis": ("heard", "recognised", "recognized"),
    "seconds": ("recognition time",),
}
_NOISE_MARK = re.compile(r"\[[^\[\]]*\]|<[^<>]*>")


@dataclass
class Manifest:
    lines: dict[str, Line]
    notes: list[str]


def read_manifest(path: Path) -> Manifest:
    lines, notes = read_sheet(path, COLUMNS, ["transcript"])
    manifest = Manifest({}, notes)
    for number, line in enumerate(lines, 1):
        name = line.cells.get("id") or line.cells.get("audio") or str(number)
        if not line.cells["transcript"]:
            raise OntovoxError("the transcript is empty; write [silence] if nothing was said", line.place)
        if "hypothesis" not in line.cells and not line.cells.get("audio"):
            raise OntovoxError("give an audio file to recognise, or a hypothesis column", line.place)
        if earlier := manifest.lines.get(name):
            raise OntovoxError(f"{name[:80]!r} is already on line {earlier.place.line}", line.place)
        manifest.lines[name] = line
    return manifest


def _opener(domain: Domain, tolerance: int | None) -> Callable[[str], Dialogue]:
    return cache(lambda item: domain.asking(item or None, tolerance))


def recognise(manifest: Manifest, domain: Domain | None, tolerance: int | None, recogniser_name: str) -> None:
    """Fill in each missing hypothesis and its time. With no domain there is no grammar."""
    if not (waiting := [line for line in manifest.lines.values() if "hypothesis" not in line.cells]):
        return
    from ontovox.speech import load_recogniser, read_audio

    recogniser, opened = load_recogniser(recogniser_name), _opener(domain, tolerance) if domain else None
    warmed: set[str] = set()
    for line in waiting:
        with located(line.place):
            audio = read_audio(Path(line.place.file).parent / line.cells["audio"].replace("\\", "/"))
            at = line.cells.get("at", "")
            # Loading a model and compiling a grammar happen once, and are no part of an utterance's time.
            for _ in range(1 if at in warmed else 2):
                started = time.perf_counter()
                if opened:
                    text = next((text for text, _ in recogniser.recognise(audio, opened(at).grammar_tree)), "")
                    text = " ".join(word.rstrip(",.?") for word in text.split())
                else:
                    text = recogniser.transcribe(audio)
            warmed.add(at)
        line.cells.update(hypothesis=text, seconds=f"{time.perf_counter() - started:.4f}")


def recognition_run(manifest: Manifest, domain: Domain | None = None, tolerance: int | None = None) -> Run:
    """Concepts, vocabulary and perplexity need the domain."""
    opened = _opener(domain, tolerance) if domain else None
    automata: dict[Dialogue, Automaton] = {}
    words, concepts, unknown, surprises, seconds = {}, {}, {}, {}, {}
    for name, (place, cells) in manifest.lines.items():
        said, heard = (_NOISE_MARK.sub(" ", cells[column]) for column in ("transcript", "hypothesis"))
        with located(place):
            words[name] = align(words_of(said), words_of(heard))
            if (taken := cells.get("seconds", "")).lower() not in NO_VALUE:
                if not re.fullmatch(r"\d{1,6}([.,]\d+)?(e-\d+)?", taken, re.IGNORECASE):
                    raise OntovoxError(f"seconds must be a number such as 0.25, not {taken[:80]!r}")
                seconds[name] = float(taken.replace(",", "."))
            if opened:
                turn = opened(cells.get("at", ""))
                concepts[name] = concept_counts(*(turn.understand(text, turn.expectation) for text in (said, heard)))
                unknown[name] = unknown_words(turn.grammar_tree, [said])
                if turn not in automata:
                    automata[turn] = Automaton(turn.grammar_tree)
                if words_of(said):
                    surprises[name] = surprise(automata[turn], said)
    return {
        "word_accuracy": _accuracy(words),
        "word_error_rate": Series({name: (each.errors, each.words) for name, each in words.items()}, ratio),
        "sentence_recognition": _faultless(words),
        "concept_accuracy": _accuracy(concepts),
        "semantic_recognition": _faultless(concepts),
        "transcripts_understood": Series({name: each.words > 0 for name, each in concepts.items()}),
        "out_of_vocabulary_rate": Series(unknown, ratio),
        "grammar_coverage": Series({name: each is not None for name, each in surprises.items()}),
        "test_set_perplexity": Series({name: each for name, each in surprises.items() if each}, perplexity_of),
        "recognition_seconds": Series(seconds),
    }


def _accuracy(counts: dict[str, Counts]) -> Series:
    return Series({name: (each.words - each.errors, each.words) for name, each in counts.items()}, ratio)


def _faultless(counts: dict[str, Counts]) -> Series:
    return Series({name: not each.errors for name, each in counts.items()})
