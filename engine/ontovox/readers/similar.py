"""The reader `similar`. Similarity finds the concept, and the patterns decide its polarity, time and subject."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ontovox.doubts import Doubt
from ontovox.meaning import Claim, Expectation, Move, Reading
from ontovox.readers import Setting, meanings
from ontovox.readers.encoder import open_encoder, unit
from ontovox.readers.meanings import FOREIGN, Embedded, Match, Meanings
from ontovox.readers.wording import Wording, wordings

INVITED = 0.48, 0.58
"""The least scores for the item that was asked, or any item at an open question: in a reply of which nothing was read,
and in one that was partly read, where the rest is less likely to be of any item."""
UNINVITED = 0.56, 0.75
ALARMING = 0.55
ALARM_LEAD = 0.1
"""How much nearer a clause must be to an emergency than to any harmless sentence."""
LEAD = 0.04
"""How far the nearest meaning must be ahead of the next."""
CONTEXT = 0.6
"""How much its sentence counts towards a clause's vector."""
MOST_WORDS = 220
MOST_REREAD = 6
"""These two keep a very long reply quick."""
_NOT_THEIRS_NOW = (Doubt.WHOSE, Doubt.PAST)


class SimilarReader:
    def __init__(self, setting: Setting) -> None:
        self._model, self._patterns = setting.model, setting.patterns
        self._encoder = encoder = open_encoder(may_fetch=setting.by_operator)
        self.findings = Meanings(encoder, meanings.findings(setting.model))
        self.choices = Meanings(encoder, meanings.choices(setting.model))
        self._alarms = Meanings(encoder, meanings.alarms(setting.model, alike=True))
        self._harmless = Meanings(encoder, meanings.alarms(setting.model, alike=False))

    def read(self, text: str, expectation: Expectation) -> Reading:
        if not (clauses := _first_of(wordings(text, expectation.unread))):
            return Reading()
        embedded = self.embed(clauses)
        if alarm := next(self._alarming(embedded), None):
            name = alarm.meaning.about
            return Reading([Claim(name, True, words=alarm.wording.quoted)], alarms=(name,))
        # What is said while a list is discussed is of its members.
        if expectation.move not in (Move.ASK, Move.CLARIFY) or expectation.path is not None:
            return Reading()
        matches = [
            *_clear(self.choices.ranked(embedded, among=expectation.items)),
            *(match for match in _clear(self.findings.ranked(embedded)) if self._suits(match, expectation)),
        ]
        return Reading([claim for match in matches[:MOST_REREAD] for claim in self._reread(match, expectation)])

    def _suits(self, match: Match, expectation: Expectation) -> bool:
        wording, open_questions = match.wording, self._model.open_questions
        is_invited = any(item == match.meaning.about or item in open_questions for item in expectation.items)
        is_aside = expectation.unread != (wording.reply.strip(),)
        if not wording.may_complain or (is_aside and wording.denies and (match.is_denied or not is_invited)):
            return False
        return match.score >= (INVITED if is_invited else UNINVITED)[is_aside]

    def _alarming(self, embedded: Embedded) -> Iterator[Match]:
        found = []
        for alike, unlike in zip(self._alarms.ranked(embedded), self._harmless.ranked(embedded), strict=True):
            least = max([ALARMING, *(match.score + ALARM_LEAD for match in unlike)])
            found += [match for match in alike[:1] if match.score >= least and not match.wording.denies]
        for match in sorted(found, key=lambda match: -match.score)[:MOST_REREAD]:
            reply, words = match.wording
            if self._patterns().lookout.would_raise(match.meaning.about, reply, words[0].start):
                yield match

    def embed(self, clauses: Sequence[Wording]) -> Embedded:
        forms = [(each.said, each.undenied, each.sentence) for each in clauses]
        phrases = list(dict.fromkeys(chain.from_iterable(forms)))
        vectors = self._encoder.vectors(phrases)
        said, undenied, sentence = (vectors[list(map(phrases.index, own))] for own in zip(*forms, strict=True))
        return Embedded(clauses, unit(said + CONTEXT * sentence), unit(undenied + CONTEXT * sentence))

    def _reread(self, match: Match, expectation: Expectation) -> Iterator[Claim]:
        about = self._model.key(match.meaning.about)
        reading = self._patterns().read(match.reworded, expectation._replace(may_look_back=False, unread=()))
        meant = False if match.is_denied else match.meaning.value
        for claim in reading.claims:
            if claim.about == about and claim.value == meant and claim.doubt not in _NOT_THEIRS_NOW:
                yield Claim(about, claim.value, words=match.wording.quoted)


def _first_of(clauses: Iterable[Wording]) -> list[Wording]:
    taken: list[Wording] = []
    words = 0
    for clause in clauses:
        # Each phrase costs the model about two words more than it has.
        words += (len(clause.words) + 2) * (1 + clause.denies)
        if taken and words > MOST_WORDS:
            break
        taken.append(clause)
    return taken


def _clear(ranked: list[list[Match]]) -> list[Match]:
    """The nearest meaning of each clause that is near enough and ahead of the next, best first."""
    found = []
    for best, *others in filter(None, ranked):
        is_ahead = not others or best.score - others[0].score >= LEAD
        if best.score >= min(INVITED) and is_ahead and best.meaning.about != FOREIGN:
            found.append(best)
    return sorted(found, key=lambda match: -match.score)


create = SimilarReader
