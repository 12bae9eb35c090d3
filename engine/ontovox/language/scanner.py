"""Walks a reply's phrases once, cutting them into clauses and groups and working out what is denied or doubtful."""

from collections.abc import Callable
from itertools import pairwise

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.clause import Clause, Group, Said
from ontovox.language.composition import ONLY, TROUBLE
from ontovox.language.numerals import NUMBER
from ontovox.language.scope import Negation, reach_back
from ontovox.language.spelling import singular
from ontovox.language.vocabulary import Vocabulary
from ontovox.meaning import Answer, Request

HEADS = frozenset({"finding", "kind_of", "akin"})
NOMINALS = HEADS | {"feature", "place", "quality", "describing", "word", "trouble", "skipped"}
_AFTER_DETERMINER = NOMINALS | {"any", "other", "seen", "past", "normal", "person", "unit", "absent"}
_BREAKS = frozenset({"", "stop", "comma", "query", "colon", "and", "but"})
_AUXILIARIES = frozenset({"is", "are", "was", "were", "do", "does", "did", "can"})
_LIMITING = frozenset({"until", "till", "before", "since", "when", "whenever", "while"})
_TELLING = frozenset({"says", "said", "states", "stated", "reports", "reported", "denies", "denied", "notes"})
_SUBJECTS = frozenset({"who", "who_is", "it", "it_is", "there", "there_is"})


class Scanner:
    def __init__(self, phrases: list[Phrase], words: list[str], vocabulary: Vocabulary, numeric: bool) -> None:
        self._phrases = phrases
        self._words = words
        self._vocabulary = vocabulary
        self._numeric = numeric
        self.clauses: list[Clause] = []
        self.corrections: list[int] = []
        """The positions of words such as "sorry" and "actually"."""
        self.assent = ""
        """A word such as "ok" or "certainly", which is an answer only if nothing else is."""
        self._at = self._fragment = 0
        self._someone_else = False
        self._clause = Clause(0, "stop")
        self._reset()

    def scan(self) -> list[Clause]:
        for at, phrase in enumerate(self._phrases):
            self._at = at
            _HANDLERS.get(phrase.kind, Scanner._skip)(self, phrase)
        self._finish()
        return self.clauses

    def _reset(self) -> None:
        self._group: Group | None = None
        self._negation: Negation | None = None
        self._joint = self._link = self._determiner = ""
        self._embedded = self._not_knowing = self._prefixed = False

    def _peek(self, step: int = 1) -> str:
        """The kind of the nearest phrase in that direction that is not a filler."""
        at = self._at + step
        while 0 <= at < len(self._phrases):
            if self._phrases[at].kind != "filler" and self._phrases[at].value != "emphasis":
                return self._phrases[at].kind
            at += step
        return ""

    # Clauses

    def _begin(self, opener: str = "", subject: str = "") -> None:
        before = self._clause
        opener = opener or self._joint
        if before.is_empty and not (before.answer or before.request or before.inert):
            opener = before.opener if before.opener in ("stop", "fix") or not opener else opener
        else:
            self._finish()
        self._reset()
        self._fragment += 1
        clause = self._clause = Clause(self._at, opener, subject)
        if before.inert == "person":
            clause.inert = "" if subject or opener == "stop" else "person"
        elif opener not in ("stop", "but") and self._words[self._phrases[self._at].start] != "so":
            clause.inert = before.inert
        if self._someone_else and subject not in ("patient", "first"):
            clause.inherited_doubt = doubts.WHOSE

    def _finish(self) -> None:
        clause, negation = self._clause, self._negation
        if negation and not negation.groups and clause.groups and not self._not_knowing:
            reach_back(clause.groups, False, "" if negation.lists or clause.perceives else doubts.SCOPE)
        for before, group in pairwise(clause.groups) if clause.offers_choice else ():
            if group.joint == "or" and group.value and (group.head or group.places):
                before.doubt = group.doubt = doubts.HEDGED
        self.clauses.append(clause)

    def _break(self, phrase: Phrase) -> None:
        if phrase.value == "trailing" and self._peek() not in _BREAKS and self._peek(-1) in ("verb", "who", "comma"):
            return
        if phrase.value == "trailing" and self._clause.groups and self._peek() in _BREAKS:
            first = self._clause.groups[0]
            # "No rash though" may be "no, a rash though".
            if first.value is False and not self.clauses and not self._clause.subject:
                first.doubt = doubts.SCOPE
        elif self._words[phrase.start] in _LIMITING and phrase.kind == "so":
            # "Not until today" says that there is one now.
            last = self._clause if not self._clause.is_empty or not self.clauses else self.clauses[-1]
            last.doubt = last.doubt or (doubts.PAST if last.negative or last.answer is Answer.NO else "")
        elif phrase.kind == "so" and self._negation and self._negation.groups and self._peek() == "seen":
            return
        self._begin("relative" if phrase.value == "relative" else phrase.kind)

    def _join(self, phrase: Phrase) -> None:
        clause = self._clause
        if phrase.kind == "comma" and (self._not_knowing or clause.request) and not clause.groups:
            self._begin("comma")
            return
        if phrase.kind == "or" and clause.groups and not (self._negation or self._not_knowing or phrase.value):
            clause.offers_choice = True
        if phrase.value == "adding" and self._negation and self._negation.groups:
            self._negation = None
        if phrase.value == "nor" and not self._negation:
            self._negate(phrase)
        bare = not (clause.groups or clause.said or clause.is_empty or self._embedded)
        complete = clause.negative or clause.perceives or phrase.kind == "and" or self._peek() in ("and", "with")
        if phrase.kind in ("comma", "and") and bare and complete:
            self._begin(phrase.kind)
            return
        self._group = None
        self._link = self._determiner = ""
        self._joint = phrase.kind if phrase.kind != "comma" or not self._joint else self._joint
        self._fragment += phrase.kind in ("comma", "and")

    def _query(self, _: Phrase) -> None:
        if self._clause.inert or self._clause.request:
            self._begin("stop")
        else:
            self._doubt(doubts.HEDGED)
            self._group, self._joint = None, "colon"

    def _subject(self, phrase: Phrase) -> None:
        clause, kind = self._clause, phrase.kind
        inverted = (
            clause.verb and not (clause.subject or clause.groups or clause.said) and self._peek(-1) in ("verb", "not")
        )
        if inverted and not kind.endswith("_is") and (kind == "who" or clause.verb in ("be", "do", "was")):
            clause.inert, clause.subject = clause.inert or "question", kind
            return
        if (
            kind == "who"
            and clause.groups
            and self._peek(-1) in ("verb", "not")
            and self._peek() in ("", "query", "stop")
        ):
            self._doubt(doubts.HEDGED)
        if self._embedded or (kind in ("it", "there") and self._peek() not in ("verb", "not", "hedge", "unknown")):
            return
        if kind.startswith("it") and self._words[phrase.start] == "it" and self._peek(-1) in ("in", "near", "with"):
            if kind == "it_is":
                self._verb(Phrase("verb", "be", phrase.start, phrase.end))
            return
        if phrase.value == "patient" and (self._link or self._peek(-1) == "value") and self._peek() != "verb":
            return
        if self._words[phrase.start] in ("that", "thats") and (clause.groups or clause.inert) and not self._joint:
            self._begin("relative")
            return
        self._begin(subject=phrase.value or kind.removesuffix("_is"))
        if kind.endswith("_is"):
            self._clause.verb = "be"

    def _verb(self, phrase: Phrase) -> None:
        clause = self._clause
        if self._joint in ("and", "comma") and (clause.groups or clause.said) and not self._embedded:
            self._begin()
            self._clause.subject = "" if self._peek() in _SUBJECTS else clause.subject
        elif self._negation and self._negation.groups and self._joint != "or":
            self._negation = None
        clause = self._clause
        before = self._phrases[self._at - 1]
        follows_words = self._at and before.kind in ("only", "filler") and before.value != "pause"
        asks = phrase.value in ("do", "be", "was") and self._words[phrase.start] in _AUXILIARIES
        if (
            asks
            and clause.is_empty
            and clause.opener in ("stop", "")
            and not follows_words
            and self._peek() in HEADS | {"a", "the", "place"}
        ):
            clause.inert = clause.inert or "question"
        if phrase.kind == "verb" or not clause.verb:
            clause.verb = "have" if clause.verb and phrase.value == "had" else phrase.value
        self._group, self._link, self._determiner = None, "verb", ""

    def _suppose(self, phrase: Phrase) -> None:
        if self._not_knowing:
            self._embedded = True
            return
        if self._words[phrase.start] in ("if", "unless") and self._peek(-1) not in ("stop", "but", "and"):
            before = self._clause if self._clause.groups or not self.clauses else self.clauses[-1]
            before.doubt = before.doubt or doubts.HEDGED
        self._begin()
        self._clause.inert = "supposition"

    def _question(self, phrase: Phrase) -> None:
        if self._peek() in _SUBJECTS and not self._not_knowing:
            self._begin("but")
        elif self._not_knowing:
            self._embedded = True
            self._clause.doubt = self._clause.doubt or ("" if self._peek() == "past" else doubts.PARTIAL)
            self._clause.inert = "" if self._peek() != "past" or self._numeric else "question"
        elif self._clause.is_empty or self._joint or self._peek() in ("verb", "about"):
            self._begin()
            self._clause.inert = "question"
        else:
            self._skip(phrase)

    def _person(self, phrase: Phrase) -> None:
        clause = self._clause
        agent = self._at and any(p.value == "loose" for p in self._phrases[max(self._at - 2, 0) : self._at])
        following = self._words[phrase.end : phrase.end + 1]
        if (following and following[0] in _TELLING) or (clause.groups and (agent or self._link == "with")):
            self._skip(phrase)
        elif self._link == "in" and clause.groups and not self._joint:
            clause.inert = "person"
        else:
            if self._peek(-1) in (NUMBER, "years_old", "value") and clause.said:
                clause.said.pop()
            if not clause.groups and not clause.said:
                # "No family history" and "she has a sister" answer nothing.
                clause.inert = clause.inert or "person"
            self._begin(subject="person")
            self._clause.inert = "person"
        self._someone_else = True

    def _request(self, phrase: Phrase) -> None:
        request = Request(phrase.value)
        clause = self._clause
        starts = clause.is_empty or self._joint or phrase.end - phrase.start > 1 or request is Request.WAIT
        runs_on = phrase.end - phrase.start == 1 and request.is_drastic and self._peek() not in _BREAKS
        if not starts or runs_on or (self._negation and not self._negation.groups):
            self._skip(phrase)
            return
        if request is Request.WAIT:
            self.corrections.append(self._at)
        self._begin()
        self._clause.request = request
        if request in (Request.WHY, Request.DEFINE):
            self._clause.inert = "question"
            self._embedded = True

    def _fix(self, phrase: Phrase) -> None:
        self.corrections.append(self._at)
        if phrase.value != "mild":
            self._begin("fix")

    # Answers

    def _answer(self, answer: Answer, doubt: str = "") -> None:
        if self._clause.request in (Request.WAIT, Request.BACK) or not self._clause.is_empty:
            self._begin()
        clause = self._clause
        if clause.inert == "person" or self._peek(-1) == "comma":
            clause.inert = ""
        clause.at, clause.answer, clause.doubt = self._at, answer, doubt
        clause.inherited_doubt = clause.inherited_doubt and doubts.WHOSE
        self._begin()

    def _trails_group(self) -> bool:
        """Whether this word is the value in "cough: no", and not an answer to the question."""
        groups = self._clause.groups
        return bool(groups) and self._joint in ("", "colon") and any(g.head or g.places or g.qualities for g in groups)

    def _yes(self, phrase: Phrase) -> None:
        if phrase.value and not (
            self._clause.is_empty and self._peek() in _BREAKS | _SUBJECTS | {"yes", "with", *self._verb_alone()}
        ):
            if self._group and self._trails_group():
                self._group.affirmed = True
            elif phrase.value == "alone":
                self._skip(phrase)
            return
        if not self._trails_group():
            self._answer(Answer.YES)
            return
        last = self._clause.groups[-1]
        if last.value is False:
            # "Cough no fever yes" denies the cough, not the fever.
            self._doubt(doubts.SCOPE)
        self._begin("comma")

    def _verb_alone(self) -> list[str]:
        """The verb of "certainly does", if nothing follows it."""
        return ["verb"] if all(p.kind in _BREAKS | {"verb"} for p in self._phrases[self._at + 1 : self._at + 3]) else []

    def _no(self, phrase: Phrase) -> None:
        following = self._peek()
        if phrase.kind == "nope" and self._words[phrase.end - 1] == "not" and following in _AFTER_DETERMINER | {"a"}:
            self._negate(phrase)
            if phrase.value == "hedged":
                self._doubt(doubts.HEDGED)
            return
        counted = following == NUMBER and self._phrases[self._at + 1].kind == NUMBER and not self._numeric
        modified = any(p.value == "modifier" for p in self._phrases[self._at + 1 : self._at + 2])
        midway = bool(self._clause.verb or self._link) and following not in _BREAKS | _SUBJECTS | {"fix", "no", "not"}
        modified |= midway and not self._trails_group()
        determines = following in _AFTER_DETERMINER or modified or (counted and self._phrases[self._at + 1].value.unit)
        if (phrase.kind == "no" and determines) or (
            phrase.kind == "none" and (determines or following in ("in", "near"))
        ):
            paused = self._phrases[self._at + 1].value == "pause"
            labelled = self._joint == "colon" and any(group.head for group in self._clause.groups[-1:])
            if labelled and phrase.kind == "none":
                reach_back(self._clause.groups, False)
            elif labelled or paused:
                self._doubt(doubts.SCOPE)
            self._negate(phrase)
            if phrase.kind == "none" and following in ("in", "place") and not labelled:
                self._stand_in(phrase)
        elif self._trails_group():
            reach_back(self._clause.groups, False, "" if self._joint or phrase.kind == "none" else doubts.SCOPE)
            self._begin("fix" if following == "fix" else "comma")
        elif self._peek(-1) in (NUMBER, "value", "years_old") and following in (NUMBER, "value", "fix"):
            self._fix(phrase)
        else:
            if self._clause.subject in ("there", "it", "third") and not self._clause.groups and not self._clause.said:
                self._clause.negative = True
            self._answer(Answer.NO, doubts.HEDGED if phrase.value == "hedged" else "")

    def _wrong(self, phrase: Phrase) -> None:
        if self._clause.groups and not any(group.head for group in self._clause.groups):
            self._describe(phrase._replace(kind=TROUBLE))
        else:
            self.corrections.append(self._at)
            self._clause.request = Request.OBJECT
            if self._peek() not in HEADS | {"item", "the", "a", "no"}:
                self._begin("fix")

    def _assent(self, phrase: Phrase) -> None:
        self.assent = phrase.kind

    def _unknown(self, _: Phrase) -> None:
        clause = self._clause
        if self._trails_group() and self._peek() in _BREAKS | {"so"}:
            reach_back(clause.groups, None)
            self._begin("comma")
        elif clause.said and self._phrases[clause.said[-1].at].kind == "item":
            clause.said[-1] = clause.said[-1]._replace(unknown=True)
        else:
            if self._trails_group():
                self._doubt(doubts.HEDGED)
            if clause.groups or clause.said:
                self._begin()
            self._negation = None
            self._clause.unknown = self._not_knowing = True

    # Negation and doubt

    def _negate(self, phrase: Phrase) -> None:
        if self._embedded and self._not_knowing:
            return
        if self._negation and not self._negation.groups and phrase.kind != "or":
            self._doubt(doubts.SCOPE)
        if phrase.value == "verb":
            self._verb(phrase)
        if self._clause.groups and not self._joint and self._link != "verb":
            self._joint = "not"
        self._group, self._determiner = None, ""
        self._negation = Negation(lists=phrase.kind == "deny")
        self._prefixed = phrase.value == "prefix"
        self._clause.negative = True

    def _absent(self, phrase: Phrase) -> None:
        clause, last_word = self._clause, self._words[phrase.end - 1]
        doubt = doubts.PAST if phrase.value == "hedged" else ""
        if last_word == "gone" and self._peek() in NOMINALS | {"a", "in"}:
            self._verb(Phrase("verb", "be", phrase.start, phrase.end))
        elif last_word == "free" and self._peek(-1) not in HEADS | {"trouble", "word"}:
            self._skip(phrase)
        elif self._negation and not self._negation.groups:
            self._negation = None
            self._doubt(doubts.SCOPE)
        elif not any(group.head for group in clause.groups) and self._peek() in HEADS | {"a", "any"}:
            self._doubt(doubts.SCOPE)
            self._negate(phrase)
        elif clause.groups:
            reach_back(clause.groups, False, doubt or (doubts.SCOPE if self._peek() in NOMINALS else ""))
            self._group = self._negation = None
        else:
            self._answer(Answer.NO, doubt)

    def _doubt(self, reason: str) -> None:
        clause = self._clause
        clause.doubt = reason if reason == doubts.HEDGED else clause.doubt or reason
        clause.ends_unsure = True
        if reason != doubts.HEDGED or self._peek() not in NOMINALS | {"a"}:
            clause.unsure_fragments.setdefault(self._fragment, reason)

    def _hedge(self, phrase: Phrase) -> None:
        self._doubt(doubts.HEDGED)
        if phrase.kind == "hedge" and self._negation and self._negation.groups and self._joint not in ("", "or"):
            self._negation = None
        if phrase.kind == "think" and self._negation and not self._negation.groups:
            self._embedded = True
        self._group = None
        self.assent = self.assent or phrase.kind

    def _past(self, phrase: Phrase) -> None:
        clause = self._clause
        if self._embedded and self._not_knowing:
            return
        if phrase.kind == "ago":
            before = self._phrases[self._at - 1]
            if before.kind not in (NUMBER, "unit", "filler") or not self._at:
                self._skip(phrase)
                return
            years = (before.value.unit if before.kind == NUMBER else before.value) == "year"
            if clause.perceives or not (years or clause.negative or clause.verb in ("had", "was")):
                return
            clause.over |= years and clause.verb in ("had", "was")
        if (
            clause.groups
            and not self._negation
            and self._joint in ("and", "comma")
            and self._peek() in NOMINALS | {"a"}
        ):
            self._begin()
        self._clause.over |= phrase.value == "over" and not self._clause.negative
        self._doubt(doubts.PAST)

    def _stand_in(self, _: Phrase) -> None:
        if self._peek() in ("in", "near", "place"):
            self._group = None
            self._open().stands_in = True
            self._open().describing.append(TROUBLE)

    def _perceive(self, phrase: Phrase) -> None:
        if phrase.value == "hearsay" and self._clause.negative:
            # What was not mentioned is unknown, not absent.
            self._doubt(doubts.SCOPE)
        if self._group and not self._link:
            self._group.affirmed = True
        passive = self._clause.groups and self._clause.verb in ("be", "was") and self._link == "verb"
        if passive and self._negation and not self._negation.groups:
            reach_back(self._clause.groups, False)
            self._negation = None
        self._clause.perceives = True
        self._clause.ends_unsure = False

    # Groups

    def _open(self) -> Group:
        if self._group is None:
            group = self._group = Group(self._at, self._fragment, self._joint, self._link, self._determiner)
            self._joint = self._link = self._determiner = ""
            if self._not_knowing:
                group.value = None
            elif self._negation and not self._negation.covers(group):
                self._negation = None
            self._clause.groups.append(group)
        self._clause.ends_unsure = False
        return self._group

    def _head(self, phrase: Phrase) -> None:
        before = self._group
        if before and (before.head or before.normal or (before.places and self._peek(-1) == "quality")):
            self._group = None
        group = self._open()
        group.head = phrase
        if group.value is False and group.link in ("in", "near") and self._negation and not self._negation.lists:
            # "Not from a fall" and "no chance of a rash" are not plain denials.
            group.doubt = group.doubt or ("" if group.determiner in ("the", "any") else doubts.SCOPE)
        elif group.link == "near" and group.determiner != "the" and group is self._clause.groups[0]:
            group.doubt = group.doubt or doubts.HEDGED

    def _describe(self, phrase: Phrase) -> None:
        kind, vocabulary = phrase.kind, self._vocabulary
        if self._group and self._group.head and self._peek() in HEADS and kind != TROUBLE:
            self._group = None
        group = self._open()
        if kind == "place":
            group.places.append(vocabulary.concepts[phrase.value])
        elif kind == "quality":
            group.qualities.append(vocabulary.concepts[phrase.value])
        elif kind == "word":
            group.qualities.append(singular(self._words[phrase.start]))
        elif kind == "feature":
            group.qualities.append(vocabulary.concepts[phrase.value.partition("+")[0]])
            group.places += vocabulary.composer.places_in(self._words[phrase.start : phrase.end])
        elif kind == "normal":
            group.normal = True
        else:
            group.describing.append(kind if kind in (TROUBLE, ONLY) else phrase.value or self._words[phrase.start])
        if self._prefixed:
            self._group = self._negation = None
            self._prefixed = False

    def _only(self, phrase: Phrase) -> None:
        if self._negation and self._negation.groups:
            self._group = self._negation = None
        if self._peek() in _AFTER_DETERMINER | {"in", "the", NUMBER} or self._clause.groups:
            self._describe(phrase)

    def _skip(self, _: Phrase) -> None:
        self._open().skipped = True
        self._doubt(doubts.SKIPPED)
        if self._prefixed:
            self._group = self._negation = None
            self._prefixed = False

    def _determine(self, phrase: Phrase) -> None:
        if not (self._group and self._group.describing == [ONLY] and not self._group.head):
            self._group = None
        if phrase.value == "wide" and self._clause.groups:
            self._clause.groups[-1].determiner = "wide"
        self._determiner = phrase.kind

    def _relate(self, phrase: Phrase) -> None:
        if phrase.kind == "about" and self._peek() == NUMBER:
            return
        self._group, self._determiner = None, ""
        self._link = "in" if phrase.kind == "about" else phrase.kind
        self._determiner = "the" if phrase.value == "definite" else ""
        if phrase.value == "loose" and self._peek() in HEADS | {"a", "the"} and self._clause.groups and not self._joint:
            self._clause.doubt = self._clause.doubt or doubts.SKIPPED

    def _also(self, _: Phrase) -> None:
        if self._peek() not in _BREAKS and self._link != "verb":
            self._group, self._joint = None, self._joint or "and"

    # Numbers and choices

    def _value(self, phrase: Phrase) -> None:
        nominal_follows = self._peek() in NOMINALS
        if phrase.kind == NUMBER and not phrase.value.unit and not self._numeric:
            if self._words[phrase.start : phrase.end] == ["one"] and not nominal_follows:
                self._open().stands_in = True
                return
            if phrase.value.value == 0 and (nominal_follows or self._trails_group()):
                self._no(phrase._replace(kind="none"))
                return
        negation = self._negation
        denied = bool(negation and not negation.groups and self._peek(-1) in ("not", "a", "aged"))
        if denied:
            self._negation = None
        self._clause.said.append(Said(self._at, self._fragment, denied, self._not_knowing))
        self._clause.ends_unsure = False
        if phrase.kind != NUMBER or not phrase.value.unit:
            self._group, self._determiner = None, "a" if phrase.kind == NUMBER and nominal_follows else ""
            self._link = self._link if phrase.kind == NUMBER and nominal_follows else ""

    def _filler(self, phrase: Phrase) -> None:
        if phrase.value == "earlier" and self._clause.negative:
            self._doubt(doubts.PAST)
        elif (
            phrase.value == "greeting" and self._peek(-1) in ("yes", "comma") and self._peek() in ("", "query", "stop")
        ):
            self._doubt(doubts.SKIPPED)

    def _pass(self, _: Phrase) -> None:
        pass


_HANDLERS: dict[str, Callable[[Scanner, Phrase], None]] = {
    kind: handler
    for kinds, handler in (
        ("stop but so", Scanner._break),
        ("comma colon and or", Scanner._join),
        ("query", Scanner._query),
        (" ".join(_SUBJECTS), Scanner._subject),
        ("verb", Scanner._verb),
        ("if", Scanner._suppose),
        ("wh", Scanner._question),
        ("person", Scanner._person),
        ("request", Scanner._request),
        ("fix", Scanner._fix),
        ("yes", Scanner._yes),
        ("no nope none", Scanner._no),
        ("wrong", Scanner._wrong),
        ("ok", Scanner._assent),
        ("unknown", Scanner._unknown),
        ("not deny", Scanner._negate),
        ("absent", Scanner._absent),
        ("hedge think", Scanner._hedge),
        ("past ago future", Scanner._past),
        ("seen", Scanner._perceive),
        ("something", Scanner._stand_in),
        (" ".join(HEADS), Scanner._head),
        ("place quality word feature normal describing trouble", Scanner._describe),
        ("only", Scanner._only),
        ("a any the other", Scanner._determine),
        ("in near with about", Scanner._relate),
        ("also", Scanner._also),
        (f"{NUMBER} value item", Scanner._value),
        ("filler", Scanner._filler),
        ("unit aged years_old", Scanner._pass),
    )
    for kind in kinds.split()
}
