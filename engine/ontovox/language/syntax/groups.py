"""Phrases that name and describe things, and the small words that relate them."""

from ontovox.doubts import Doubt
from ontovox.language.lexicon.spelling import singular
from ontovox.language.phrases import phrase_at
from ontovox.language.syntax.scan import AFTER_DETERMINER, Scan
from ontovox.language.terms import ONLY, TROUBLE
from ontovox.language.utterance import BREAKS, HEADS, NUMBER, STATEMENT, Phrase


def stand_in(scan: Scan, _: Phrase) -> None:
    if scan.peek() in ("in", "near", "place"):
        scan.group = None
        scan.open_group().stands_in = True
        scan.open_group().describing.append(TROUBLE)


def on_head(scan: Scan, phrase: Phrase) -> None:
    if phrase.kind == STATEMENT and scan.joint in ("comma", "and"):
        scan.begin()
    before = scan.group
    if before and (before.head or before.normal or (before.places and scan.peek(-1) == "quality")):
        scan.group = None
    group = scan.open_group()
    group.head = phrase
    if group.value is False and group.link in ("in", "near") and scan.negation and not scan.negation.lists:
        # "Not from a fall" and "no chance of a rash" are not plain denials.
        group.doubt = group.doubt or ("" if group.determiner in ("the", "any") else Doubt.SCOPE)
    elif group.link == "near" and group.determiner != "the" and group is scan.clause.groups[0]:
        group.doubt = group.doubt or Doubt.HEDGED


def describe(scan: Scan, phrase: Phrase) -> None:
    kind, vocabulary = phrase.kind, scan.vocabulary
    if scan.group and scan.group.head and scan.peek() in HEADS and kind != TROUBLE:
        scan.group = None
    group = scan.open_group()
    if kind == "place":
        group.places.append(vocabulary.concepts[phrase.value])
    elif kind == "quality":
        group.qualities.append(vocabulary.concepts[phrase.value])
    elif kind == "word":
        group.qualities.append(singular(scan.words[phrase.start]))
    elif kind == "feature":
        group.qualities.append(vocabulary.concepts_of(phrase)[0])
        group.places += vocabulary.composer.places_in(scan.words[phrase.start : phrase.end])
    elif kind == "normal":
        group.normal = True
    else:
        group.describing.append(kind if kind in (TROUBLE, ONLY) else phrase.value or scan.words[phrase.start])
    if scan.ends_in(phrase, "accompanying"):
        scan.group, scan.link = None, "with"
    if scan.prefixed:
        scan.group = scan.negation = None
        scan.prefixed = False


def on_only(scan: Scan, phrase: Phrase) -> None:
    if scan.has_denied:
        scan.group = scan.negation = None
    if scan.peek() in AFTER_DETERMINER | {"in", "the", NUMBER} or scan.clause.groups:
        describe(scan, phrase)


def determine(scan: Scan, phrase: Phrase) -> None:
    if not (scan.group and scan.group.describing == [ONLY] and not scan.group.head):
        scan.group = None
    if phrase.value == "wide" and scan.clause.groups:
        scan.clause.groups[-1].determiner = "wide"
    scan.determiner = phrase.kind


def relate(scan: Scan, phrase: Phrase) -> None:
    if phrase.kind == "about" and scan.peek() == NUMBER:
        return
    if phrase.value == "adding" and scan.clause.verb and not (scan.clause.groups or scan.clause.said or scan.negation):
        # Speech has no comma in "there is, along with a rash".
        scan.begin("comma")
    scan.group, scan.determiner = None, ""
    scan.link = "in" if phrase.kind == "about" else phrase.kind
    scan.determiner = "the" if phrase.value == "definite" else ""
    if (phrase.value == "loose" or phrase.kind == "about") and scan.peek() in HEADS | {"a", "the", "any", "place"}:
        # "I examined her for a rash" has not found one.
        before = phrase_at(scan.phrases, scan.at - 1)
        is_sought = "first_person" in before.classes or (before.kind == "seen" and not scan.clause.groups)
        is_cause = phrase.value == "loose" and scan.peek() not in ("any", "place") and scan.clause.groups
        if is_sought or (is_cause and not scan.joint):
            scan.clause.put_in_doubt(Doubt.SKIPPED)


def on_also(scan: Scan, _: Phrase) -> None:
    if scan.peek() not in BREAKS and scan.link != "verb":
        scan.group, scan.joint = None, scan.joint or "and"
