"""Findings that hold of a family if they hold of anybody in it, and that are only taken if volunteered."""

from ontovox.language import doubts
from ontovox.language.chunks.nominals import PEOPLE
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.outline import LINKING, SIDED
from ontovox.language.members.subject.pieces import (
    ALONE,
    NEGATING,
    OTHER_FINDING,
    SOMEBODY,
    SPEAKER,
    THING,
    Piece,
    Reply,
)
from ontovox.language.phrases import nearest
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Claim
from ontovox.plan.items import Item, ItemType
from ontovox.plan.model import Enquiry

_FINDINGS = frozenset({OTHER_FINDING, "akin"})
_PARTIES = frozenset({PEOPLE, SPEAKER, ALONE, SOMEBODY})
_UNASSERTED = NEGATING | {"if", "future", "normal"}
_PLAIN = (
    LINKING
    | SIDED
    | _PARTIES
    | {OTHER_FINDING, "filler", "onset", "anaphor", "also", "both", "there", "there_is", "with"}
)
_ONE_PARTY = ({PEOPLE}, {SPEAKER}, {ALONE})
_GOVERNING = frozenset({"think", "hedge", "unknown", "if", "not"})
_LISTING = _FINDINGS | {"or", "the", "a"}
_OF_THEIR_OWN = frozenset({THING, OTHER_FINDING, "place", "no", "nope", "yes", "nobody", "done", "request"})


def shared_findings(model: DomainModel, family: Item) -> list[str]:
    """The yes/no items among the `optional_data` of the enquiry that asks for the family."""
    enquiries = (task for task in model.plan.tasks.values() if isinstance(task, Enquiry) and family.name in task.asked)
    names = (name for enquiry in enquiries for name, _ in enquiry.optional_data)
    return [name for name in names if model.items[name].type is ItemType.FINDING]


class SharedFindings:
    def __init__(
        self, model: DomainModel, vocabulary: Vocabulary, items: list[str], reply: Reply, guessed: frozenset[int]
    ) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._items = items
        self._reply = reply
        self._guessed = guessed
        self.claims: dict[str, Claim] = {}
        self.denied: list[str] = []
        self.is_named = False

    def read(self) -> None:
        is_outsider = was_denied = False
        for number, piece in enumerate(self._reply.pieces):
            is_outsider = _is_outsider(piece, is_outsider)
            named = [at for at in range(len(piece.phrases)) if self._items_of(piece.phrases, at)]
            listed = was_denied and piece.kinds <= _LISTING and not piece.joined_by & {"but", "stop"}
            if named and "request" not in piece.kinds:
                self._take(number, named, is_outsider, listed)
            was_denied = listed or bool(piece.kinds & _FINDINGS and piece.kinds & _UNASSERTED)

    def _take(self, number: int, named: list[int], is_outsider: bool, listed: bool) -> None:
        reply, self.is_named = self._reply, True
        piece, later = reply.pieces[number], reply.pieces[number + 1 :]
        sequels = later[: next((n for n, other in enumerate(later) if not self._goes_on(other)), len(later))]
        if any(other.kinds & {THING, "place"} for other in later[len(sequels) :][:1]):
            # In "…, and my mum and my aunt had an illness", the mum belongs with what follows.
            while sequels and sequels[-1].kinds == {PEOPLE}:
                sequels.pop()
        if THING not in piece.kinds and not reply.says("singular", piece.phrases):
            self._remove_other_subjects(number)
        if governing := self._governing(number):
            reply.remove(governing)
        for at in named:
            if self._guessed.issuperset(range(piece.phrases[at].start, piece.phrases[at].end)):
                # Short names are a letter away from everyday words.
                continue
            holds, doubt = self._verdict(piece, at, sequels)
            if governing:
                holds, doubt = holds and not governing.kinds & (_UNASSERTED | {"unknown"}), doubts.HEDGED
            if listed and (
                piece.joined_by != {"comma"} or "or" in piece.kinds or any(p.kinds <= _LISTING for p in later)
            ):
                holds = False
            for item in self._items_of(piece.phrases, at):
                if holds and not is_outsider and (item not in self.claims or not doubt):
                    self.claims[item] = Claim(self._model.key(item), True, doubt=doubt)
                elif not holds or is_outsider:
                    self.denied.append(item)
        self._take_out(piece, sequels, later[len(sequels) :])

    def _remove_other_subjects(self, number: int) -> None:
        """The mum of "my mum and my brother have it"."""
        pieces = self._reply.pieces
        while number and "stop" not in pieces[number].joined_by and pieces[number - 1].kinds - {"both"} in _ONE_PARTY:
            number -= 1
            self._reply.remove(pieces[number])

    def _governing(self, number: int) -> Piece | None:
        """The "I think" or "I don't know if" that runs straight into a piece."""
        pieces = self._reply.pieces
        before = pieces[number - 1] if number and not pieces[number].joiners else Piece()
        return before if before.kinds & _GOVERNING and not before.kinds & {THING, PEOPLE, "query"} else None

    def _verdict(self, piece: Piece, at: int, sequels: list[Piece]) -> tuple[bool, str]:
        """Whether the finding is said to be in the family, and any doubt of that."""
        reply, phrases = self._reply, piece.phrases
        after = phrases[at + 1 :]
        after = after[: next((n for n, phrase in enumerate(after) if phrase.kind == THING), len(after))]
        is_unasserted = any(p.kind in _UNASSERTED or p.kind == "unknown" for p in phrases[:at])
        if is_unasserted or any(map(self._is_negative, after)):
            # "I don't have it, but my brother does"; "she was tested for it, and it was positive".
            return any(map(self._affirms, sequels)) or (
                reply.says("found", after) and not piece.kinds & NEGATING
            ), doubts.INFERRED
        result = next(iter(sequels), Piece())
        is_of_another = result.kinds & _PARTIES - {SOMEBODY} and piece.kinds & _PARTIES - {SOMEBODY}
        if any(map(self._is_negative, result.phrases)) and not is_of_another and not self._is_plain(piece):
            return False, ""
        is_sure = self._is_plain(piece) and not self._guessed.intersection(range(phrases[at].start, phrases[at].end))
        is_sure &= all(other.kinds <= _PLAIN | {"likewise"} for other in sequels) and self._opens_plainly(piece)
        return True, "" if is_sure and phrases[at].kind != "akin" else doubts.INFERRED

    def _opens_plainly(self, piece: Piece) -> bool:
        """Whether it says who has it, and is not governed by the words before it, as after "I wonder whether"."""
        pieces = self._reply.pieces
        before = pieces[: pieces.index(piece)][-1:]
        is_free = piece.joiners or all(other.kinds <= {"yes", "no", "nope", "ok"} for other in before)
        return bool(is_free and (piece.kinds & {"verb", *_PARTIES} or self._reply.says("in_family", piece.phrases)))

    def _is_plain(self, piece: Piece) -> bool:
        return all(p.kind in _PLAIN | _FINDINGS or self._reply.says("carrying", [p]) for p in piece.phrases)

    def _is_negative(self, phrase: Phrase) -> bool:
        concept = self._vocabulary.concepts.get(phrase.value) if phrase.kind == "quality" else None
        return phrase.kind in NEGATING | {"normal"} or concept in self._model.rulings

    def _affirms(self, piece: Piece) -> bool:
        has_it = piece.kinds & _PARTIES and "verb" in piece.kinds and piece.kinds <= _PLAIN | {"skipped"}
        has_it = has_it and (self._is_plain(piece) or self._reply.says("carrying", piece.phrases))
        is_found = has_it or self._reply.says("found", piece.phrases)
        return bool(is_found) and not piece.kinds & _UNASSERTED and not _is_outsider(piece, False)

    def _goes_on(self, piece: Piece) -> bool:
        """Whether a piece is still about the finding: "and so does my sister", "diagnosed at 40"."""
        is_own_number = SPEAKER in piece.kinds and NUMBER in piece.kinds and "onset" not in piece.kinds
        is_new = piece.kinds & _OF_THEIR_OWN and not self._reply.says("found", piece.phrases)
        return self._reply.is_left(piece) and not (is_new or is_own_number or piece.kinds == {NUMBER})

    def _take_out(self, piece: Piece, sequels: list[Piece], later: list[Piece]) -> None:
        """What is left is read as if the finding had not come up, so that nobody is taken to have had an illness."""
        reply = self._reply
        findings = [at for at, phrase in enumerate(piece.phrases) if phrase.kind in _FINDINGS]
        general = [piece.phrases[at] for at in findings if self._is_general(piece.phrases[at])]
        is_particular = any(
            piece.phrases[at] not in general and set(self._above(piece.phrases[at])) - set(self._items)
            for at in findings
        )
        lends_subject = any(
            other.kinds & {THING, "place"} and not other.kinds & {PEOPLE, SPEAKER} for other in later[:1]
        )
        if THING in piece.kinds or is_particular or (lends_subject and PEOPLE in piece.kinds):
            reply.take_out(general)
        else:
            reply.remove(piece)
        for sequel in () if THING in piece.kinds or is_particular else sequels:
            reply.remove(sequel)

    def _is_general(self, phrase: Phrase) -> bool:
        """Beside a finding's name, "gene" or "mutation" is part of that name, though alone it names another item."""
        concept = self._vocabulary.concepts_of(phrase)[0]
        return phrase.kind == "akin" or bool(self._model.items_at(concept))

    def _above(self, phrase: Phrase) -> list[str]:
        return self._model.items_above(self._vocabulary.concepts_of(phrase)[0])

    def _items_of(self, phrases: list[Phrase], at: int) -> list[str]:
        """A loose name may be an everyday word too, so it counts only where a finding would stand."""
        phrase = phrases[at]
        if phrase.kind not in _FINDINGS:
            return []
        before = nearest(phrases, at, -1, {"filler"})
        stands = before.kind in ("", "a", "the", "in", "verb", "deny", "if") or self._reply.says("carrying", [before])
        return [item for item in self._above(phrase) if item in self._items] if stands or phrase.kind != "akin" else []


def _is_outsider(piece: Piece, was_outsider: bool) -> bool:
    named = [phrase for phrase in piece.phrases if phrase.kind == PEOPLE or phrase[:2] == (SOMEBODY, "person")]
    if named:
        return all(p.kind != PEOPLE or (None in p.value.steps and not p.value.general) for p in named)
    return was_outsider and SPEAKER not in piece.kinds and SOMEBODY in piece.kinds
