"""Reads and scores transcripts in NIST's trn format: an utterance a line, with its id last, in brackets."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from ontovox.errors import OntovoxError, Place, located
from ontovox.files import read_text
from ontovox.research.alignment import Alternatives, Counts, Pair, Wording, aligned_pairs, counts_of
from ontovox.research.statistics import bootstrap, proportion, ratio

MAX_MEGABYTES = 50
MAX_NESTING = 20

_TOKEN = re.compile(r"[{}]|[^\s{}]+")


class Utterance(NamedTuple):
    place: Place
    id: str
    wording: Wording


def read_trn(path: Path, keep_case: bool = False) -> dict[str, Utterance]:
    """By id, in whatever case it is written."""
    utterances: dict[str, Utterance] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path, MAX_MEGABYTES)), 1):
        line, place = unicodedata.normalize("NFC", line).lstrip("\ufeff").strip(), Place(path, number)
        if "\0" in line:
            raise OntovoxError("this is not UTF-8 text; save the file as UTF-8", place)
        if not line or line.startswith((";;", "**")):
            continue
        text, opening, rest = line.rpartition("(")
        if not (opening and rest.endswith(")") and (name := rest[:-1].strip())):
            raise OntovoxError("a line ends with its id in brackets, as in: she has a cyst (ann_01)", place)
        if earlier := utterances.get(name.casefold()):
            raise OntovoxError(f"the id {name[:80]!r} is already on line {earlier.place.line}", place)
        utterances[name.casefold()] = Utterance(place, name, _wording(text if keep_case else text.lower(), place))
    if not utterances:
        raise OntovoxError("the file has no utterances", Place(path))
    return utterances


def _wording(text: str, place: Place) -> Wording:
    """`{ a / b c / @ }` is a, or b c, or nothing. Outside braces, a slash is part of a word."""
    groups: list[list[list[str | Alternatives]]] = [[[]]]
    for token in _TOKEN.findall(text):
        if token == "{":
            groups.append([[]])
            if len(groups) - 1 > MAX_NESTING:
                raise OntovoxError(f"braces are nested past the limit of {MAX_NESTING}", place)
        elif token == "}":
            if len(groups) == 1:
                raise OntovoxError("this } closes no {", place)
            if not all(options := groups.pop()):
                raise OntovoxError("an alternative is empty; write @ for no word", place)
            groups[-1][-1].append(Alternatives(options))
        else:
            for position, word in enumerate(token.split("/") if len(groups) > 1 else [token]):
                groups[-1] += [[]] if position else []
                groups[-1][-1] += ["" if word == "@" else word] if word else []
    if len(groups) > 1:
        raise OntovoxError("a { is not closed", place)
    return groups[0][0]


def score(reference: Path, hypothesis: Path, keep_case: bool = False) -> dict[str, Any]:
    """As in sclite, a reference with no hypothesis is not scored. `unscored` lists those."""
    references, hypotheses = read_trn(reference, keep_case), read_trn(hypothesis, keep_case)
    counts: dict[str, Counts] = {}
    mistakes: Counter[Pair] = Counter()
    for key, heard in hypotheses.items():
        if key not in references:
            raise OntovoxError(f"{reference} has no utterance with the id {heard.id[:80]!r}", heard.place)
        with located(heard.place):
            pairs = aligned_pairs(references[key].wording, heard.wording)
        counts[heard.id] = counts_of(pairs)
        mistakes.update(pair for pair in pairs if pair[0] != pair[1])
    accuracy = bootstrap([(each.words - each.errors, each.words) for each in counts.values()], ratio)
    recognised = proportion(sum(not each.errors for each in counts.values()), len(counts))
    return {
        **sum(counts.values(), Counts()).as_json(),
        "accuracy_interval": accuracy[1:],
        "sentences": len(counts),
        "sentence_recognition": recognised.mean,
        "sentence_recognition_interval": recognised[1:],
        "confusions": [
            {"reference": said, "hypothesis": heard, "count": count} for (said, heard), count in mistakes.most_common()
        ],
        "utterances": [{"id": name, **each.as_json()} for name, each in counts.items()],
        "unscored": [said.id for key, said in references.items() if key not in hypotheses],
    }
