"""Reads a reply that speaks of a questionnaire's other questions: "the work one should be every day", "same again"."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import dropwhile, takewhile

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.scales.names import Naming, QuestionWords, by_position, by_words, called_words, cued
from ontovox.language.scales.words import Term, words_of
from ontovox.linking import DomainModel
from ontovox.linking.stems import parts_of, points_of
from ontovox.meaning import Answer, Claim, Correction, Expectation, Force, Move, Reading, Request
from ontovox.plan.model import Enquiry

_MOST_WORDS = 50
_AROUND = ("opener", "joint", "except", "link", "padding", "change", "old", "about")


class RevisionReader:
    def __init__(self, model: DomainModel, read: Callable[[str, Expectation], Reading]) -> None:
        """`read` takes some words as the answer to one question."""
        self._model, self._read = model, read
        parts = parts_of(model.plan)
        ratings = [name for name, item in model.items.items() if parts and points_of(item) and not item.derive]
        self._parts = {name for name in (*parts, *ratings) if not model.items[name].is_literal}
        tasks = (task for task in model.plan.tasks.values() if isinstance(task, Enquiry))
        self._order = list(dict.fromkeys(name for task in tasks for name, _ in task.ask))
        self._question = cache(lambda name: QuestionWords(model.items[name], parts[name].own if name in parts else ""))

    def read(self, words: list[str], expectation: Expectation) -> Reading | None:
        if not (self._parts and 0 < len(words) <= _MOST_WORDS) or expectation.several:
            return None
        terms = cued(words)
        if expectation.asked in self._parts and (reading := self._in_a_run(terms, expectation)):
            return reading
        return self._revised(terms, expectation) if expectation.may_look_back or expectation.in_play is None else None

    def _answer(self, terms: Sequence[Term], name: str, expectation: Expectation) -> Reading:
        """What some words say to an item's own question, and to no other."""
        said = " ".join(words_of(terms))
        said = next((value for value in self._model.items[name].values if tokenize(value) == said.split()), said)
        asking = Expectation(Move.ASK, expectation.tolerance, (name,), self._model.concept_of.get(name))
        reading = self._read(said, asking) if said else Reading()
        claims = [claim for claim in reading.claims if self._model.name_of(claim.about) == name]
        return Reading(claims, query=reading.query, unread=reading.unread)

    def _in_a_run(self, terms: list[Term], expectation: Expectation) -> Reading | None:
        """ "Same again", and "never to all of them"."""
        name, said = expectation.asked, [term for term in terms if not term.has("rest")]
        is_same = [term.senses for term in said if not term.has(*_AROUND, "yes")] == [{"same": ""}]
        if not is_same and len(said) == len(terms):
            return None
        reading = self._as_before(name, expectation) if is_same else self._answer(_trimmed(said), name, expectation)
        if not reading.claims or reading.unread:
            return None
        claim = reading.claims[0]
        if len(said) < len(terms) and claim.value is not None:
            takes_it = takewhile(lambda each: self._model.items[each].admits(claim.value), self._run(name, expectation))
            reading.claims = [Claim(self._model.key(each), claim.value, doubt=Doubt.INFERRED) for each in takes_it]
        return reading

    def _as_before(self, name: str, expectation: Expectation) -> Reading:
        earlier = self._order[: self._order.index(name)] if name in self._order else []
        last = next((each for each in reversed(earlier) if each in expectation.answered), "")
        if last not in self._parts or not self._are_alike(last, name):
            return Reading()
        value, item = expectation.answered[last], self._model.items[name]
        if isinstance(value, str) and value not in item.values:
            return self._answer(cued(tokenize(value)), name, expectation).doubted(Doubt.INFERRED)
        # After a correction, or where an option means "unchanged", it may be the same as something else.
        is_plain = [self._model.name_of(claim.about) for claim in expectation.echoed] == [last]
        is_plain = is_plain and not self._answer(cued(["same"]), name, expectation)
        return Reading([Claim(self._model.key(name), value, doubt="" if is_plain else Doubt.INFERRED)])

    def _are_alike(self, one: str, other: str) -> bool:
        first, second = self._model.items[one], self._model.items[other]
        shared = len(set(first.values) & set(second.values))
        return (first.type, first.range) == (second.type, second.range) and 2 * shared >= len(second.values)

    def _run(self, name: str, expectation: Expectation) -> list[str]:
        """The item, and those still to come that are asked as it is."""
        later = self._order[self._order.index(name) + 1 :] if name in self._order else []
        alike = takewhile(lambda each: each in self._parts and self._are_alike(name, each), later)
        return [name, *(each for each in alike if each not in expectation.answered)]

    def _naming(self, terms: Sequence[Term], expectation: Expectation) -> Naming | None:
        asked = [name for name in self._order if name in expectation.answered or name in expectation.items]
        is_a_check_of_several = expectation.move is Move.CONFIRM and len(expectation.items) > 1
        listed = expectation.items if is_a_check_of_several else expectation.among if expectation.amending else ()
        asked = list(expectation.among) if expectation.amending and listed else asked
        coming = self._run(expectation.asked, expectation) if expectation.asked in self._parts else []
        questions = {name: self._question(name) for name in asked}
        found = by_position(terms, listed or asked, bool(listed) or expectation.move is Move.REVIEW) or by_words(
            terms, questions
        )
        found = found or by_words(terms, {name: self._question(name) for name in coming})
        if not found and self._parts >= set(asked) and (called := called_words(terms)):
            # Where every answer is a questionnaire's, "the foggy one" is one of them, and the user is asked which.
            return Naming((), called.start, called.stop + 1, True)
        return found

    def _pieces(self, terms: list[Term], expectation: Expectation) -> Iterator[list[Term]]:
        """A clause that names a further question starts a piece."""
        starts = [0, *(at + 1 for at, term in enumerate(terms[:-1]) if term.has("joint"))]
        start, named = 0, set[str]()
        for at, end in zip(starts, [*starts[1:], len(terms)], strict=True):
            naming = self._naming(terms[at:end], expectation)
            if naming and named.isdisjoint(naming.items) and (named or _is_an_answer(terms[start:at])):
                yield terms[start:at]
                start, named = at, set()
            named.update(naming.items if naming else ())
        yield terms[start:]

    def _completed(self, pieces: list[list[Term]], expectation: Expectation) -> list[list[Term]]:
        """In "sleep and work should be most days", the first shares what is said of the second."""
        for at in reversed(range(len(pieces) - 1)):
            own, following = (self._naming(piece, expectation) for piece in pieces[at : at + 2])
            if own and following and [term.words for term in pieces[at][own.end :]] == [("and",)]:
                pieces[at] = pieces[at][: own.end] + pieces[at + 1][following.end :]
        return pieces

    def _revised(self, terms: list[Term], expectation: Expectation) -> Reading | None:
        whole, is_revised = Reading(), False
        pieces = self._completed(list(self._pieces(terms, expectation)), expectation)
        for piece in pieces:
            naming = self._naming(piece, expectation)
            if naming and (own := self._revision(piece, naming, expectation)) is not None:
                is_revised |= naming.items != (expectation.asked,) or naming.is_a_place
            elif naming or piece is not pieces[0] or not pieces[1:]:
                return None
            else:
                own = self._read(" ".join(words_of(_trimmed(piece, "joint"))), expectation)
            _add(whole, own)
        if terms[0].has("yes") and expectation.move is Move.CONFIRM:
            whole.answer = Answer.YES
        whole.correction = None if pieces[1:] else whole.correction
        return whole if is_revised else None

    def _revision(self, terms: list[Term], naming: Naming, expectation: Expectation) -> Reading | None:
        if not self._parts >= set(naming.items) or _may_be_a_member(naming, expectation):
            return None
        before, after = terms[: naming.start], terms[naming.end :]
        if after and after[0].has("kept") and not _strange(after[1:]):
            return Reading()
        is_change = _calls_it_a_change(before, after)
        is_said = is_change or naming.is_pointed or expectation.move is Move.REVIEW
        if len(naming.items) != 1:
            return _asking_which(naming, expectation) if is_said else None
        if not (reading := self._new_answer(before, after, naming.items[0], expectation)):
            return self._reopened([*before, *after], naming, is_change, expectation)
        if not (is_said or self._is_plainly_of(before, after, reading, expectation)):
            return None
        is_sure = (is_said or naming.items[0] in expectation.items) and not (_strange(before) or "?" in terms[-1].words)
        return self._as_a_change(reading, naming, is_sure, expectation)

    def _as_a_change(self, reading: Reading, naming: Naming, is_sure: bool, expectation: Expectation) -> Reading:
        """An answer that lies across two values takes back the old one, and is asked for between those."""
        is_sure = is_sure and not (reading.unread or naming.is_a_place or _is_at_a_list(expectation))
        is_answered = naming.items[0] in expectation.answered
        doubt = Doubt.AMENDED if is_answered else Doubt.INFERRED
        reading.claims = [
            c._replace(corrects=True, doubt="" if is_sure and not c.doubt else doubt) for c in reading.claims
        ]
        reading.named = [self._model.key(naming.items[0])] if reading.query and is_answered else []
        return reading

    def _is_plainly_of(self, before: list[Term], after: list[Term], said: Reading, expectation: Expectation) -> bool:
        """With no word of change, "sleep is most days" is of that question, and "tablets for sleep" is not."""
        if said.unread or (_strange(before) and (_strange(after) or not before[-1].has("padding", "link"))):
            return False
        if expectation.items[:1] and expectation.items[0] in self._parts:
            return not said.is_doubtful or any(term.senses.get("link") for term in after[:1])
        return not _strange(before) and any(term.senses.get("link") or term.has("opener") for term in (*before, *after))

    def _new_answer(self, before: list[Term], after: list[Term], name: str, expectation: Expectation) -> Reading:
        """Of "I said never for sleep, but it's most days", the part that is not on record."""
        old = expectation.answered.get(name)
        after = _without(after, tokenize(old)) if isinstance(old, str) else after
        said = [*_answers_in(after), *_answers_in(list(dropwhile(lambda term: term.has("opener", "yes"), before)))]
        readings = [reading for terms in said if (reading := self._answer(terms, name, expectation))]
        new = (reading for reading in readings if [claim.value for claim in reading.claims] != [old])
        is_quoted = any(term.has("old") or term.senses.get("change") == "" for term in (*before, *after))
        is_denied = any(term.words == ("not",) for term in after)
        return next(new, Reading() if is_quoted or is_denied or not readings else readings[0])

    def _reopened(self, rest: list[Term], naming: Naming, is_change: bool, expectation: Expectation) -> Reading | None:
        """A question that is named with no new answer is asked again."""
        name, is_bare = naming.items[0], not _strange(rest)
        if name not in expectation.answered or (_is_at_a_list(expectation) and not is_bare):
            return None
        is_reviewed = expectation.move is Move.REVIEW and is_bare and not any(term.has("yes") for term in rest)
        is_wrong = any(term.senses.get("change") == "" for term in rest)
        if not (is_reviewed or (is_change and (naming.is_pointed or (is_wrong and is_bare)))):
            return None
        return Reading(named=[self._model.key(name)], correction=Correction(Force.SAID, items=[name]))


def _calls_it_a_change(before: list[Term], after: list[Term]) -> bool:
    """The word must be next to the name: "I can't make it to work" and "something's wrong with my sleep" are not."""
    quotes = any(term.senses.get("old") for term in before) and any(term.has("joint") for term in after)
    near = [*([] if _strange(before) else before), *takewhile(lambda term: not _strange([term]), after)]
    return quotes or any(term.has("change") for term in near)


def _is_at_a_list(expectation: Expectation) -> bool:
    return expectation.path is not None


def _may_be_a_member(naming: Naming, expectation: Expectation) -> bool:
    """ "The second one" of a list that is in hand."""
    is_bare_place = naming.is_a_place and not naming.is_pointed
    return is_bare_place and _is_at_a_list(expectation) and len(expectation.members or ()) > 1


def _asking_which(naming: Naming, expectation: Expectation) -> Reading | None:
    is_unclear = expectation.asked not in naming.items and expectation.move is not Move.CONFIRM
    return Reading(request=Request.AMEND, named=list(naming.items)) if is_unclear else None


def _strange(terms: Sequence[Term]) -> bool:
    return not all(term.has(*_AROUND, "yes", "noun") for term in terms)


def _is_an_answer(terms: Sequence[Term]) -> bool:
    return _strange(terms) and not any(term.has("old", "change") for term in terms)


def _trimmed(terms: Sequence[Term], *kinds: str) -> list[Term]:
    """A "no" that is all that is left is the answer."""
    inner = [at for at, term in enumerate(terms) if not term.has(*(kinds or _AROUND))]
    inner = inner or [at for at, term in enumerate(terms) if term.words == ("no",) and not kinds][-1:]
    return list(terms[inner[0] : inner[-1] + 1]) if inner else []


def _without(terms: list[Term], old: list[str]) -> list[Term]:
    """Leaves out the old answer of "from never to most days" and "most days, not never"."""
    for at, term in enumerate(terms):
        for end in range(at + 2, len(terms) + 1) if term.has("old") or term.words == ("not",) else ():
            if words_of(terms[at + 1 : end]) in (old, old[1:]):
                return [*terms[:at], Term((), {"change": ""}), *terms[end:]]
    return terms


def _answers_in(terms: list[Term]) -> Iterator[list[Term]]:
    """The stretches between words of change, the last first."""
    cuts = [at for at, term in enumerate(terms) if term.has("change") or term.senses.get("link")]
    stretches = [_trimmed(terms[start:end]) for start, end in zip([0, *cuts], [*cuts, len(terms)], strict=True)]
    return filter(None, reversed(stretches))


def _add(whole: Reading, own: Reading) -> None:
    whole.claims += own.claims
    whole.updates += own.updates
    whole.named += own.named
    whole.unread += own.unread
    whole.query, whole.request = whole.query or own.query, whole.request or own.request
    whole.answer, whole.answer_doubt = whole.answer or own.answer, whole.answer_doubt or own.answer_doubt
    whole.correction = own.correction
