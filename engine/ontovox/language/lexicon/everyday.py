"""Makes a phrase of each finding that a reply gives in everyday words. The parser then says whose it is, and whether
it is denied or past, as it does for the ontology's own names."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from ontovox.grammar.matcher import Matcher
from ontovox.language.lexicon.body_parts import beside, goes_on_from, is_fine, parts_in, reaches
from ontovox.language.lexicon.expressions import OWN, Found, Row, expressions
from ontovox.language.lexicon.matching import Match, cover_around
from ontovox.language.phrases import kinds_of, positions_in
from ontovox.language.senses import Senses
from ontovox.language.utterance import DENIABLE, HEADS, SKIPPED, SUGGESTED, Phrase
from ontovox.linking import DomainModel
from ontovox.linking.everyday import Everyday, Link, Nearness, layer, listed

_AUTHORS = HEADS | {"feature", "quality", "value", "item"}
_SUGGESTING = ("maybe", "either")


class Heard(NamedTuple):
    found: Found
    links: tuple[Link, ...]
    """Empty for words that name nothing of the plan's, and must not be taken for something that is."""
    anchor: int = 0
    """The piece that stands for the whole."""
    is_remnant: bool = False
    subject: int | None = None
    """The position of the word that makes it a statement about the speaker."""

    def holds(self, at: int) -> bool:
        return at in self.found.pieces[self.anchor]


class EverydayWords:
    def __init__(self, model: DomainModel, everyday: Everyday, senses: Senses, handle: Callable[[str], str]) -> None:
        self._model, self._handle, self._concepts_of = model, handle, senses.concepts_of
        self._finding, self._placed = cache(everyday.finding), cache(everyday.placed)
        self._sensations = layer("body")["sensations"]

    def laid_over(self, match: Match, matcher: Matcher, topic: str | None) -> Match:
        """A sentence of the turn's grammar is left alone, unless it has one of the ontology's loose names."""
        if match.whole and "akin" not in kinds_of(match.phrases):
            return match
        known = expressions()
        row = known.row(match)
        if not (found := known.find(row)):
            return match
        heard = [*self._findings(found, topic), *self._compositions(row, found)]
        heard = _without_overlaps(each for each in heard if not self._yields(each, match.phrases))
        heard += self._second_sensations(row, found, heard, match.phrases)
        heard += self._distant(row, found, heard, match.phrases)
        heard += self._where_asked(found, heard, match.phrases, topic) if topic else []
        heard = [_with_subject(row, each) for each in heard if each.links or self._matters(each.found, match.phrases)]
        return self._rewritten(match, matcher, row, heard) if heard else match

    def _rewritten(self, match: Match, matcher: Matcher, row: Row, heard: list[Heard]) -> Match:
        # The unit of "lost two stone" stays with its number.
        hidden = {at for each in heard for at in each.found.positions if row.kinds[at] != "unit" or each.holds(at)}
        hidden |= {each.subject for each in heard if each.subject}
        own = (phrase for each in heard for phrase in self._phrases(each, _is_narrowed(row, each.found)))
        phrases = cover_around(matcher, match.words, hidden, None) + [p for p in own if p.start in hidden]
        words = [row.words[at] if at in hidden else word for at, word in enumerate(match.words)]
        guessed = frozenset(at for at in match.guessed | hidden if words[at] != match.given[at])
        return Match(words, sorted(phrases, key=lambda phrase: phrase.start), False, guessed, match.given)

    def _findings(self, found: list[Found], topic: str | None) -> Iterator[Heard]:
        for each in found:
            if each.section in ("idioms", "affirming"):
                yield from () if each.is_denied else [Heard(each, ())]
            elif each.section == "answers":
                if topic and (link := self._finding(each.key)) and self._is_asked_for(link.concept, topic):
                    yield Heard(each, (link._replace(nearness=Nearness.LIKE),))
            elif each.section == "said" or (each.section in _SUGGESTING and not _is_explained(each, found)):
                yield from self._finding_in(each)

    def _finding_in(self, found: Found) -> Iterator[Heard]:
        if link := self._finding(found.key):
            links = (_as_said(link, found),)
            yield Heard(found, links, -found.is_denied)
            if len(found.pieces) > 1 and not found.is_denied:
                # One end of "dry itchy skin" may belong to another name.
                yield from (Heard(found._replace(pieces=(own,)), links, is_remnant=True) for own in found.pieces)
        elif found.section == "said" and found.key not in self._sensations:
            yield Heard(found, ())

    def _is_asked_for(self, concept: str, topic: str) -> bool:
        model = self._model
        return any(model.ontology.is_a(concept, model.key(item)) for item in model.items_above(topic))

    def _compositions(self, row: Row, found: list[Found]) -> Iterator[Heard]:
        """A sensation with the parts that stand beside it: "my neck and back are really sore"."""
        parts = parts_in(row, found)
        for sensation in (
            each for each in found if each.key in self._sensations and each.section not in ("part", "answers")
        ):
            for sites, pieces in beside(row, sensation, parts):
                links = [self._placed(sensation.key, part.key) for part in sites]
                whole = Found(sensation.section, sensation.key, pieces, len(pieces) > 1)
                if kept := tuple(dict.fromkeys(_as_said(link, sensation) for link in links if link)):
                    yield Heard(whole, kept, -1)
                elif sensation.section == "placed" and not self._model.places:
                    # In a place that the plan has no concept for, it is at most the sensation itself.
                    link = self._finding(sensation.key)
                    nearness = Nearness.LIKE if "said" in self._sensations[sensation.key] else Nearness.KIND
                    yield Heard(whole, (link._replace(nearness=nearness),) if link else (), -1)

    def _second_sensations(
        self, row: Row, found: list[Found], heard: list[Heard], phrases: list[Phrase]
    ) -> list[Heard]:
        free = self._unplaced(found, heard, phrases)
        return _without_overlaps(
            Heard(each, (link._replace(nearness=Nearness.LIKE),))
            for each, first, part in product(free, heard, parts_in(row, found) if free else ())
            if goes_on_from(row, each, first.found, part) and (link := self._placed(each.key, part.key))
        )

    def _unplaced(self, found: list[Found], heard: list[Heard], phrases: list[Phrase]) -> list[Found]:
        """The sensations that need a part, and are in nothing heard so far nor in one of the author's names."""
        taken = {at for each in heard for at in each.found.positions}
        taken |= positions_in(p for p in phrases if p.kind in _AUTHORS)
        placed = (each for each in found if each.section == "placed" and not self._model.places)
        return [each for each in placed if taken.isdisjoint(each.positions)]

    def _distant(self, row: Row, found: list[Found], heard: list[Heard], phrases: list[Phrase]) -> list[Heard]:
        """A sensation with no place of its own may be in the nearest part: "I twisted my ankle and it hurts"."""
        taken = {at for each in heard for at in each.found.positions}
        taken |= positions_in(p for p in phrases if self._is_specific(p))
        parts = [part for part in parts_in(row, found) if taken.isdisjoint(part.positions) and not is_fine(row, part)]
        more = []
        for each in found if parts and not self._model.places else ():
            if each.section == "placed" and taken.isdisjoint(each.positions):
                part = min(parts, key=lambda part: (not reaches(row, each, part), abs(part.start - each.start)))
                is_its = part.start < each.start or reaches(row, each, part)
                if is_its and (link := self._placed(each.key, part.key)):
                    more.append(Heard(each, (link._replace(nearness=Nearness.LIKE),)))
                    taken |= each.positions
        return more

    def _where_asked(self, found: list[Found], heard: list[Heard], phrases: list[Phrase], topic: str) -> list[Heard]:
        """In a reply that names no part, a sensation is where the question has it: "no, they don't hurt"."""
        if any(each.section == "part" for each in found):
            return []
        asked = (each for each in self._unplaced(found, heard, phrases) if self._is_in_some_part(each.key, topic))
        return _without_overlaps(Heard(each, (Link(topic, Nearness.LIKE),)) for each in asked)

    def _is_in_some_part(self, sensation: str, concept: str) -> bool:
        return any(self._placed(sensation, part) == (concept, Nearness.SAME) for part in layer("body")["parts"])

    def _is_specific(self, phrase: Phrase) -> bool:
        if phrase.kind not in HEADS:
            return phrase.kind in _AUTHORS
        concepts = self._concepts_of(phrase)
        return phrase.end > phrase.start + 1 or any(self._model.items_above(concept) for concept in concepts)

    def _yields(self, heard: Heard, phrases: list[Phrase]) -> bool:
        """The author's names win, unless they are only a part of what was said. So do the author's own compositions."""
        positions = heard.found.positions
        touched = [p for p in phrases if not positions.isdisjoint(range(p.start, p.end))]
        if any(p[:2] == (SKIPPED, "usual") for p in touched):
            # "No more than usual" names nothing.
            return True
        if self._model.places:
            return any(p.kind in _AUTHORS for p in touched)
        return any(p.kind in _AUTHORS - {"akin"} and not positions > set(range(p.start, p.end)) for p in touched)

    def _matters(self, found: Found, phrases: list[Phrase]) -> bool:
        """Whether words that name nothing of the plan's would otherwise be taken for a finding, or a denial."""
        heads = (set(range(p.start, p.end)) for p in phrases if p.kind in HEADS)
        return not self._model.places and (found.section == "affirming" or any(h < found.positions for h in heads))

    def _phrases(self, heard: Heard, is_narrowed: bool) -> Iterator[Phrase]:
        found, anchor = heard.found, heard.found.pieces[heard.anchor]
        yield from (Phrase("filler", "", piece.start, piece.stop) for piece in found.pieces if piece != anchor)
        yield from [Phrase("who_is", "first", heard.subject, heard.subject + 1)] if heard.subject else ()
        span = anchor.start, anchor.stop
        if not heard.links:
            yield Phrase("verb", "have", *span) if found.section == "affirming" else Phrase(SKIPPED, "", *span)
        for position, (concept, nearness) in enumerate(heard.links):
            # This "or" carries a denial on to the next, and offers no choice.
            yield from [Phrase("or", "list", *span)] if position else ()
            classes = frozenset([SUGGESTED] if nearness is Nearness.LIKE else ())
            classes |= {DENIABLE} if found.section == "either" else set()
            yield Phrase("kind_of" if nearness or is_narrowed else "finding", self._handle(concept), *span, classes)


def _with_subject(row: Row, heard: Heard) -> Heard:
    """ "And my throat hurts" is a new statement, about the speaker, whoever the last one was about."""
    found, (first, *rest) = heard.found, heard.found.pieces
    owner = next((at for at in (found.start, found.start - 1) if at > 0 and row.end_of(at, OWN)), 0)
    before = next((kind for kind in reversed(row.kinds[:owner]) if kind != "filler"), "")
    if not (heard.links and before in ("and", "but") and first.stop > owner + 2):
        return heard
    return heard._replace(found=found._replace(pieces=(range(owner + 1, first.stop), *rest)), subject=owner)


def _is_narrowed(row: Row, found: Found) -> bool:
    """ "No pain in my left ear" leaves the other."""
    return "describing" in row.kinds[max(found.start - 1, 0) : found.end]


def _is_explained(suggestion: Found, found: list[Found]) -> bool:
    """Going to the toilet a lot says nothing of urine in a reply that tells of diarrhoea."""
    is_loose = len(suggestion.pieces) > 1
    others = listed(layer("findings").get(suggestion.key, {}).get("unless", ""))
    idioms = (each.positions for each in found if each.section == "idioms" and is_loose)
    return any(each.key in others for each in found) or any(own & suggestion.positions for own in idioms)


def _as_said(link: Link, found: Found) -> Link:
    return link._replace(nearness=Nearness.LIKE) if found.section in _SUGGESTING else link


def _without_overlaps(heard: Iterable[Heard]) -> list[Heard]:
    """One that has no gap comes first, and then the longer, and the surer."""

    def rank(each: Heard) -> tuple[int, ...]:
        found = each.found
        has_gap = len(found.pieces) > 1 + found.is_denied and len(found.positions) <= len(found.pieces)
        if has_gap and found.section == "affirming":
            return ()
        return (
            each.is_remnant,
            has_gap,
            -len(found.positions),
            not each.links,
            found.section in _SUGGESTING,
            found.end - found.start,
        )

    kept, taken = [], set[int]()
    for each in sorted(heard, key=rank):
        if taken.isdisjoint(each.found.positions):
            kept.append(each)
            taken |= each.found.positions
    return kept
