"""Finds what a turn on an enquiry line takes back, and which item a corrected name is for."""

from ontovox.language import doubts
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.question_words import MARKER, STRANGE, VALUE, Heard, QuestionWords
from ontovox.language.question_forms import QuestionForms
from ontovox.linking import DomainModel
from ontovox.linking.criteria import Criterion
from ontovox.meaning import Expectation, Move

_ARTICLES = word_class("article")


class QuestionCorrections:
    def __init__(self, model: DomainModel, words: QuestionWords, forms: QuestionForms) -> None:
        assert model.plan.questions and model.lookups
        self._model, self._questions, self._lookups = model, model.plan.questions, model.lookups
        self._words, self._forms = words, forms

    def without_slips(self, heard: list[Heard]) -> list[Heard]:
        """In "A, sorry, I mean B", B takes the place of A."""
        kept: list[Heard] = []
        last: int | None = None
        for phrase in heard:
            if self._forms.is_thing(phrase):
                between = kept[last + 1 :] if last is not None else []
                cued = any(word.of("cue") for word in between) and not any(p.of("reject") for p in kept)
                only = all(map(_only_corrects, between))
                if last is not None and cued and only and self._forms.tables(kept[last]) & self._forms.tables(phrase):
                    del kept[last:]
                last = len(kept)
            kept.append(phrase)
        return kept

    def without_rejected(self, heard: list[Heard]) -> tuple[list[Heard], frozenset[str]]:
        """The words apart from any "not the…", and the values and rows that it rules out."""
        kept: list[Heard] = []
        rejected: set[str] = set()
        start: int | None = None
        for phrase in heard:
            values = self._rejectable(phrase, kept[start:]) if start is not None else set()
            if values:
                del kept[start:]
                rejected |= values
                start = None
                continue
            if phrase.of("reject"):
                start = len(kept)
            elif phrase.of(VALUE) or not (
                phrase.words in _ARTICLES or phrase.of(MARKER) or phrase.of("preposition") or phrase.of("locative")
            ):
                start = None
            kept.append(phrase)
        return kept, frozenset(rejected)

    def _rejectable(self, phrase: Heard, before: list[Heard]) -> set[str]:
        """A goal is ruled out only after an article, since "is it not open?" asks about it."""
        senses = [sense for sense in phrase.of(VALUE) if not isinstance(sense.value, Criterion)]
        if not self._forms.is_thing(phrase):
            return {s.value for s in senses if s.item == self._questions.goal and before[-1].words in _ARTICLES}
        described = ((row, s) for row, filters in self._lookups.filters.items() for s in senses if s.item in filters)
        rows = (self._lookups.find(row, {s.item: s.value}).sure for row, s in described if self._forms.is_kind(phrase))
        return {sense.value for sense in senses}.union(*rows)

    def addressee(self, heard: list[Heard], rejected: frozenset[str], expectation: Expectation) -> tuple[str, str]:
        """The item that takes a name with no marker, and any doubt about that.

        A correction is of what the user said last, which need not be what is now being asked.
        """
        markers, echoed = self._questions.markers, expectation.echoed
        if expectation.move is not Move.ASK:
            pending = [name for name in expectation.items if self._model.items[name].table]
            return pending[0] if len(pending) == 1 and pending[0] in markers else "", ""
        asked = expectation.items[0]
        things = [at for at, phrase in enumerate(heard) if self._forms.is_thing(phrase)]
        if not things:
            return asked, ""
        lead = heard[things[-2] + 1 if things[1:] else 0 : things[-1]]
        cues = {sense.value for phrase in heard for sense in phrase.of("cue")}
        if asked == self._questions.more and cues and not rejected and len(echoed) == 1 and echoed[0].about in markers:
            # It may correct the question, or the detail that was given since.
            return "", doubts.WHICH
        if asked not in markers or any(phrase.of("locative") for phrase in lead):
            return asked, ""
        if any(claim.value in rejected for claim in echoed):
            return "", ""
        turns = any(phrase.of("to") or phrase.of("about") for phrase in lead)
        if rejected or not (turns or "strong" in cues):
            return asked, doubts.WHICH if cues or any(p.of("and") or p.of("or") for p in lead) else ""
        if not turns and (not echoed or any(p.of(MARKER) for p in self._words.scan(echoed[-1].words, repair=False))):
            return asked, doubts.WHICH
        around = lead + heard[things[-1] + 1 :]
        plain = all(_only_corrects(phrase) or phrase.of("to") or phrase.of("about") for phrase in around)
        return "", "" if plain else doubts.WHICH

    def reverses(self, heard: list[Heard]) -> bool:
        """Whether it asks for the last route the other way round, as "and back?" does."""
        reverse = [phrase for phrase in heard if phrase.of("reverse")]
        if not (reverse and self._model.plan.routes) or any(phrase.of(STRANGE) for phrase in heard):
            return False
        return not reverse[0].is_filler or any(phrase.of("and") or phrase.of("wh") for phrase in heard)


def _only_corrects(phrase: Heard) -> bool:
    return bool(phrase.of("cue") or phrase.of("padding")) or phrase.words in _ARTICLES
