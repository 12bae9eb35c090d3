"""The state of a walk along a reply's phrases: the clause, group and negation that are open."""

from itertools import pairwise

from ontovox.doubts import Doubt
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.syntax.scope import Negation, reach_back
from ontovox.language.utterance import BREAKS, NOMINALS, Clause, Group, Phrase

AFTER_DETERMINER = NOMINALS | {"any", "other", "another", "seen", "past", "normal", "person", "unit", "absent"}
PRONOUNS = frozenset({"as_she", "as_he", "as_they"})


class Scan:
    someone_else: frozenset[str] = frozenset()
    """The pronouns, by their class, that could mean another person who has been named."""

    def __init__(self, phrases: list[Phrase], words: list[str], vocabulary: Vocabulary, numeric: bool) -> None:
        self.phrases = phrases
        self.words = words
        self.vocabulary = vocabulary
        self.numeric = numeric
        self.clauses: list[Clause] = []
        self.corrections: list[int] = []
        """The positions of words such as "sorry" and "actually"."""
        self.assent = ""
        """A word such as "ok" or "certainly", which is an answer only if nothing else is."""
        self.group_at: dict[int, Group] = {}
        self.negated: set[int] = set()
        self.at = self.fragment = 0
        self.named_a_member = self.denies_a_value = False
        self.clause = Clause(0, "stop")
        self.reset()

    def reset(self) -> None:
        self.group: Group | None = None
        self.negation: Negation | None = None
        self.joint = self.link = self.determiner = ""
        self.embedded = self.not_knowing = self.prefixed = False

    def peek(self, step: int = 1) -> str:
        """The kind of the nearest phrase in that direction that is not a filler."""
        at = self.at + step
        while 0 <= at < len(self.phrases):
            phrase = self.phrases[at]
            if phrase.kind != "filler" and phrase.value != "emphasis":
                return phrase.kind
            at += step
        return ""

    def ends_in(self, phrase: Phrase, name: str) -> bool:
        """Whether the last word of a phrase is of some class."""
        return self.words[phrase.end - 1] in word_class(name)

    @property
    def awaits_denied(self) -> bool:
        """Whether a negation has been heard, and nothing yet that it denies."""
        return self.negation is not None and not self.negation.groups

    @property
    def has_denied(self) -> bool:
        return self.negation is not None and bool(self.negation.groups)

    def begin(self, opener: str = "", subject: str = "") -> None:
        before, opener = self.clause, opener or self.joint
        if before.is_empty and not (before.answer or before.request or before.inert):
            start = before.start
            if before.opener in ("stop", "fix") or not opener:
                opener = before.opener
        else:
            self.finish()
            start = before.end = self.at + 1 if before.answer and before.at == self.at else self.at
        self.reset()
        self.fragment += 1
        self.clause = Clause(self.at, opener, subject, start=start)
        if before.inert and self._stays_inert(before.inert):
            self.clause.inert = before.inert
        if self.someone_else and self._may_be_anothers(subject):
            self.clause.inherited_doubt = Doubt.WHOSE

    def _may_be_anothers(self, subject: str) -> bool:
        """The "she" of "her son has one and she is 40" cannot be the son."""
        if subject == "third":
            return not self.someone_else.isdisjoint(self.phrases[self.at].classes)
        return subject not in ("patient", "first")

    def begin_with(self, subject: str) -> None:
        if self.at:
            self.begin(subject=subject)
        else:
            # The reply's first clause is open already.
            self.clause.subject = subject
            self.fragment += 1

    def _stays_inert(self, reason: str) -> bool:
        """Whether the clause just begun asserts nothing, for the same reason as the one before."""
        clause = self.clause
        if reason == "person":
            return not clause.subject and clause.opener != "stop"
        if reason == "disclaimer":
            return clause.opener in ("", "relative", "or")
        return clause.opener not in ("stop", "but") and "concluding" not in self.phrases[self.at].classes

    def finish(self) -> None:
        clause, negation = self.clause, self.negation
        if negation and not negation.groups and clause.groups and not self.not_knowing:
            reach_back(clause.groups, False, "" if negation.lists or clause.perceives else Doubt.SCOPE)
        for before, group in pairwise(clause.groups) if clause.offers_choice else ():
            if group.joint == "or" and group.value and (group.head or group.places):
                before.doubt = group.doubt = Doubt.HEDGED
        clause.end = len(self.phrases)
        self.clauses.append(clause)

    def trails_group(self) -> bool:
        """Whether this word is the value in "cough: no", and not an answer to the question."""
        groups = self.clause.groups
        return bool(groups) and self.joint in ("", "colon") and any(g.head or g.places or g.qualities for g in groups)

    def doubt(self, reason: str) -> None:
        clause = self.clause
        clause.put_in_doubt(reason)
        if reason == Doubt.HEDGED:
            clause.doubt = reason
        clause.ends_unsure = True
        if reason != Doubt.HEDGED or self.peek() not in NOMINALS | {"a"}:
            clause.unsure_fragments.setdefault(self.fragment, reason)
        if reason == Doubt.HEDGED and self.peek(-1) == "comma" and self.peek() in BREAKS:
            # The hedge of "45, probably" has nothing of its own to qualify.
            clause.unsure_fragments.setdefault(self.fragment - 1, reason)

    def open_group(self) -> Group:
        if self.group is None:
            group = self.group = Group(self.at, self.fragment, self.joint, self.link, self.determiner)
            self.joint = self.link = self.determiner = ""
            if self.not_knowing:
                group.value = None
            elif self.negation and not self.negation.covers(group):
                self.negation = None
            self.clause.groups.append(group)
        self.clause.ends_unsure = False
        self.group_at[self.at] = self.group
        return self.group

    def skip(self, _: Phrase) -> None:
        self.open_group().skipped = True
        self.doubt(Doubt.SKIPPED)
        if self.someone_else:
            # The unknown word may name yet another person.
            self.someone_else = PRONOUNS
        if self.prefixed:
            self.group = self.negation = None
            self.prefixed = False
