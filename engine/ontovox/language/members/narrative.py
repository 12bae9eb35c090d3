"""Follows a reply about a collection from left to right, keeping track of who is being spoken of."""

from collections.abc import Callable
from dataclasses import replace

from ontovox.grammar.matcher import Phrase
from ontovox.language import doubts
from ontovox.language.members.cast import PLURAL, Cast, Person
from ontovox.language.members.entries import Entries
from ontovox.language.members.frame import Frame, Told
from ontovox.language.members.people import PEOPLE, SIDE_OF, Naming
from ontovox.language.numerals import NUMBER
from ontovox.language.vocabulary import Vocabulary
from ontovox.meaning import News
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import FEMALE, HALF, MALE, SIDES

_TERMS = ("finding", "kind_of", "akin")
_SILENT = frozenset({"filler", "the", "a", "any", "adjective", "about", "years_old", "unit", "only"})
_OPENING = _SILENT | {"yes", "no", "nobody", "but", "so", "fix", "ok", "comma", "stop", "colon", "request"}
_PLAIN = _SILENT | {
    PEOPLE,
    SIDE_OF,
    NUMBER,
    "lineage",
    "finding",
    "kind_of",
    "place",
    "value",
    "quality",
    "verb",
    "onset",
}
_PLAIN |= {"in", "with", "and", "comma", "colon", "stop", "owner", "aged", "past", "yes", "both", "likewise", "anaphor"}
_PLAIN |= {"respectively", "there", "there_is", "describing", "another"}
_JOINS = frozenset({"and", "comma", "colon", "or", "both"})
_GENDERS = {"she": FEMALE, "shes": FEMALE, "he": MALE, "hes": MALE}


class Narrative:
    def __init__(
        self, phrases: list[Phrase], words: list[str], vocabulary: Vocabulary, entries: Entries, cast: Cast, news: News
    ) -> None:
        self._phrases = phrases
        self._words = words
        self._concepts = vocabulary.concepts
        self._composer = vocabulary.composer
        self._entries = entries
        self._cast = cast
        self._news = news
        self.asked: Item | None = None
        self.subjects: list[Person] = []
        self.unowned: list[Frame] = []
        """What was said with nobody to say it of."""
        self.not_known: list[str] = []
        self._frame = Frame()
        self._last_things: list[Told] = []
        self._at = self._picked = 0
        self._side = self._last_side = ""
        self._negated = self._fixing = self._removing = False
        self._time = ""
        """Whether a number now tells of an onset, a death, the present or a recurrence."""

    def follow(self) -> None:
        for at, phrase in enumerate(self._phrases):
            self._at = at
            if phrase.kind not in _SILENT:
                _HANDLERS.get(phrase.kind, Narrative._skip)(self, phrase)
        self._close()
        if any(person.sketch.parts for person in self._cast.people) and not self._is_plain():
            self._doubt(doubts.INFERRED)

    def _is_plain(self) -> bool:
        """Only a reply made wholly of constructions with one reading is stored without a check."""
        start = next((at for at, p in enumerate(self._phrases) if p.kind not in _OPENING), 0)
        kinds = {phrase.kind for phrase in self._phrases[start:]} - _PLAIN
        if len(self._cast.people) == 1:
            kinds -= {"who", "who_is", "it", "it_is", "so", "but", "pronoun", "seen", "unknown", "detail"}
        if not self._news.has_numbers:
            kinds -= {"death", "now", "ago", "uncounted"}
        return not kinds and all(p.value != "both" for p in self._phrases if p.kind == "lineage")

    def _near(self, step: int, passing: frozenset[str] = _SILENT) -> Phrase:
        at = self._at + step
        while 0 <= at < len(self._phrases) and self._phrases[at].kind in passing:
            at += step
        return self._phrases[at] if 0 <= at < len(self._phrases) else Phrase("", "", 0, 0)

    def _doubt(self, reason: str) -> None:
        self._news.doubt = self._news.doubt or reason

    # Frames

    def _close(self, keep: int = 0) -> None:
        """Give the frame to its people. The last `keep` things told belong to the next frame."""
        frame = self._frame
        cut = len(frame.told) - keep
        self._frame, frame.told = Frame(frame.told[cut:]), frame.told[:cut]
        frame.denied |= self._negated and not frame.told and not frame.other_matter
        frame.told += self._entries.described(frozenset(frame.words))
        self._negated, self._time = False, ""
        if self.subjects:
            self._assign(frame)
        elif frame.told or frame.denied:
            self.unowned.append(frame)
        if frame.unsure:
            self._doubt(doubts.INFERRED)

    def _assign(self, frame: Frame) -> None:
        if frame.denied:
            frame.told = [told._replace(denied=True) for told in frame.things if told.value]
        has_entries = any(person.sketch.parts or person.sketch.position is not None for person in self.subjects)
        if frame.cancelled and not frame.denied:
            frame.told = [told for told in frame.told if told.denied]
        elif (
            frame.other_matter
            and not has_entries
            and not frame.refers_back
            and all(thing.bare for thing in frame.things)
        ):
            frame.told = []
        elif not frame.things and not has_entries and not frame.denied and (frame.refers_back or self._last_things):
            frame.told[:0] = self._last_things or [self._entries.something]
            frame.unsure |= not frame.refers_back and not self._news.sketches
        for position, person in enumerate(self.subjects):
            person.only_named &= not (frame.told or frame.other_matter or frame.denied)
            if frame.denied and person.sketch.parts and not frame.cancelled:
                frame.unsure = True
            elif frame.denied or frame.cancelled:
                frame.unsure |= bool(person.sketch.parts)
                del person.sketch.parts[-1:]
                person.sketch.withdrawn = not person.sketch.parts and not frame.things
            frame.describe(person.sketch.parts, frame.share(position, len(self.subjects)), self._news.corrects)
        affirmed = [thing for thing in frame.things if not thing.denied]
        self._last_things = [thing for thing in affirmed if thing.value] or affirmed or self._last_things

    def _turn_to(self, people: list[Person], keep: int = 0) -> None:
        if people and people != self.subjects:
            if self.subjects or self._frame.denied or (self._frame.told and self._frame.told[-1].denied):
                self._close(keep)
            self.subjects = people

    def _break(self, phrase: Phrase) -> None:
        frame = self._frame
        is_list = phrase.kind == "stop" and not self.subjects and frame.told and self._near(1).kind == PEOPLE
        if not is_list and (frame.told or frame.other_matter or frame.denied or self._negated or phrase.kind == "stop"):
            self._close()
        self._side = "" if phrase.kind == "stop" else self._side

    def _join(self, phrase: Phrase) -> None:
        if phrase.value == "nor":
            self._close()
            self._negated = True
        elif self._negated and phrase.kind != "or" and self._near(1).kind not in _TERMS:
            self._close()

    # People

    def _people(self, phrase: Phrase) -> None:
        naming: Naming = phrase.value
        before = self._near(-1, _SILENT | {"anaphor"})
        if self._says_who(naming, before):
            return
        if self._fixing and self._replaces_people(naming):
            return
        frame = self._frame
        located = before.kind == "in" and bool(frame.told) and frame.told[-1].is_thing
        listed = before.kind in _JOINS | {PEOPLE} and self._near(-1, _SILENT | _JOINS).kind in (
            PEOPLE,
            SIDE_OF,
            "lineage",
        )
        if before.kind in ("with", "skipped") and self.subjects and self._near(1).kind not in ("verb", "onset"):
            self._cast.name(naming, as_subject=False)[0].only_named = False
            self._doubt(doubts.WHOSE)
            return
        denied = self._negated and before.kind in ("not", "deny", "none", "or", "in", "verb", "nobody")
        self._negated &= not denied
        people = self._cast.name(naming)
        if listed and self.subjects and (not frame.told or self._near(1).kind in ("", "stop")):
            self.subjects = self._cast.group = self.subjects + [p for p in people if p not in self.subjects]
        else:
            self._turn_to(people, keep=int(located))
            self._frame.refers_back |= before.kind == "likewise"
        self._frame.denied |= denied
        self._picked = 0
        if self._removing:
            self._frame.cancelled = self._frame.denied = True
        self._place(people, self._side)

    def _says_who(self, naming: Naming, before: Phrase) -> bool:
        """Take "(my dad's mum)" or "same father" as more about the person just named."""
        if len(self.subjects) != 1 or naming.count > 1 or self._fixing:
            return False
        person, kin = self.subjects[0], naming.route()[0]
        is_parent = kin is not None and kin[:3] == (1, "", 0) and kin.side
        if kin and is_parent and person.kin and person.kin[:3] != kin[:3]:
            asks_side = self.asked and self.asked.type is ItemType.SIDE and self._near(1).kind in ("", "stop")
            if asks_side or (person.kin.across == HALF and (naming.same or naming.another or before.kind == "in")):
                self._place([person], SIDES[(kin.side == SIDES[1]) != naming.another], overrule=True)
                return True
        is_said = before.kind in ("it_is", "who_is") or (before.kind == "verb" and before.value in ("be", "was"))
        is_said &= self._near(1).kind != "verb" or not self._frame.told
        beside = self._near(-1, _SILENT | {"comma", "colon"}).kind == PEOPLE or (
            self.asked and not self._frame.told and before.kind == ""
        )
        if naming.another or not (is_said or beside) or naming.owner not in ("", "my"):
            return False
        if (
            kin
            and (person.kin.fits(kin) if person.kin else not person.outsider)
            and (is_said or len(naming.steps) > 1 or self.asked)
        ):
            person.kin = person.kin.refined(kin) if person.kin else kin
            person.outsider = not kin.is_close
        elif is_said and before.kind != "it_is" and not self._negated:
            person.kin, person.outsider, person.words = kin, not (kin and kin.is_close), naming.words
            self._doubt(doubts.CORRECTED)
        else:
            return False
        return True

    def _replaces_people(self, naming: Naming) -> bool:
        """ "My sister, sorry, my mother": what was said passes to the new person, unless it is said afresh."""
        self._fixing = False
        says_more = self._frame.told and self._near(1).kind in ("verb", "onset")
        if len(self.subjects) != 1 or naming.count > 1 or says_more:
            return False
        old, kin = self.subjects[0], self._cast.route(naming)[0]
        if old.sketch.position is not None and self._near(1).kind in ("verb", "not", "onset"):
            return False
        old.kin, old.words, old.outsider = kin, naming.words, not (kin and kin.is_close)
        self._negated = False
        return True

    def _pronoun(self, phrase: Phrase) -> None:
        gender = _GENDERS.get(self._words[phrase.start]) or phrase.value
        following = self._near(1)
        if phrase.kind == "owner" and following.kind not in ("verb", "not"):
            return
        if gender == PLURAL and (following.kind in ("onset", "seen") or not self._cast.group):
            return
        if gender in (FEMALE, MALE, PLURAL):
            self._frame.denied |= self._negated and not self._frame.told and not self._frame.other_matter
            people = self._cast.pronoun(gender)
            self._turn_to(people)
            self._negated = False
            if not people:
                self._doubt(doubts.WHOSE)
        if phrase.kind == "who_is" and following.kind == NUMBER:
            self._time = "now"
        elif following.kind == "verb" and following.value == "was" and self._time != "death":
            self._time = ""

    def _pick(self, phrase: Phrase) -> None:
        """ "One" and "the other" of a group."""
        group = self._cast.group
        if phrase.kind == "first_one":
            self._picked = 0
        if self._picked < len(group):
            self._turn_to([group[self._picked]])
            self._picked += 1

    def _lineage(self, phrase: Phrase) -> None:
        other = {"same": self._last_side, "other": dict(zip(SIDES, SIDES[::-1], strict=True)).get(self._last_side, "")}
        side = other.get(phrase.value, phrase.value)
        before = self._near(-1, _SILENT | {"in", "comma", "colon", "verb", "who", "who_is", "fix", "no", "it_is"})
        onward = self._near(1, _SILENT | {"comma", "colon", "there", "there_is", "verb", "who", "who_is"})
        if side not in SIDES:
            self._doubt(doubts.WHOSE if phrase.value != "both" or self._frame.told else "")
            one_each = phrase.value == "both" and before.kind == PEOPLE and not self._frame.told
            if one_each and len(self.subjects) == 1:
                self.subjects += self._cast.name(replace(before.value, another=True))
            for person, own_side in zip(self.subjects if one_each else (), SIDES, strict=False):
                self._place([person], own_side)
            self._frame.words |= {"left", "right"} if phrase.value == "both" and self._frame.told else set()
        elif (
            self._negated
            or "side" in self.not_known[-1:]
            or (onward.kind in ("none", "nobody", "no", "normal") and before.kind != PEOPLE)
        ):
            self._news.covered_sides.add(side)
            self._negated = False
        elif self.subjects and (self._fixing or before.kind == PEOPLE or onward.kind != PEOPLE):
            self._place(self.subjects, side, overrule=self._fixing or bool(self.asked) or self._news.corrects)
            self._fixing = False
        else:
            self._side = side

    def _place(self, people: list[Person], side: str, overrule: bool = False) -> None:
        placed = [person for person in people if person.kin and person.kin.has_side and person.kin[:3] != (1, "", 0)]
        for person in placed if side else ():
            assert person.kin
            self._doubt(doubts.INFERRED if len({p.words for p in placed}) > 1 else "")
            if overrule or not person.kin.side:
                person.kin = person.kin._replace(side=side)
        self._last_side = next((p.kin.side for p in people if p.kin and p.kin.side), self._last_side) or ""

    def _not_blood(self, _: Phrase) -> None:
        for person in self.subjects:
            person.outsider = True
        self._doubt("" if len(self.subjects) == 1 else doubts.WHOSE)

    def _stranger(self, phrase: Phrase) -> None:
        self._turn_to(self._cast.name(Naming([None], " ".join(self._words[phrase.start : phrase.end]))))

    # Things

    def _term(self, phrase: Phrase) -> None:
        concept = self._concepts[phrase.value.partition("+")[0]]
        entries, frame = self._entries, self._frame
        if detail := entries.detail(concept):
            for place in self._composer.places_in(self._words[phrase.start : phrase.end]):
                self._thing(entries.thing_in(place), firm=True)
            self._tell(detail._replace(value=detail.value != self._negated))
            self._negated = False
        elif entries.cancels(concept):
            frame.other_matter = True
            frame.cancelled |= not frame.things
            frame.unsure |= bool(frame.things)
            frame.told = frame.told[: frame.told.index(frame.things[-1])] if frame.things else frame.told
        elif thing := entries.thing(concept):
            self._named_thing(thing, phrase, concept)
        else:
            frame.other_matter = True
            self._negated = False

    def _named_thing(self, thing: Told, phrase: Phrase, concept: str) -> None:
        frame = self._frame
        if phrase.kind == "akin":
            self._doubt(doubts.INFERRED)
        before = self._phrases[self._at - 1].kind if self._at else ""
        placed = frame.things[-1] if before == "place" and frame.things else None
        if before == "skipped" and not thing.value:
            thing = self._entries.other_thing() or thing
        if placed and thing.value and thing.value != placed.value:
            # The place before a thing of a kind of its own is only where it was.
            frame.told.remove(placed)
            self._doubt(doubts.INFERRED)
        frame.told = [told._replace(bare=False) for told in frame.told]
        if thing.value or not placed:
            self._thing(thing, firm=True)

    def _located(self, phrase: Phrase) -> None:
        frame = self._frame
        said_of = self._near(-1, _SILENT | {"owner", "describing", "both"}).kind == "in" and frame.things
        if (
            said_of
            and frame.things[-1].value
            and not frame.things[-1].bare
            and self._near(-1, _SILENT | {"in", "owner", "describing"}).kind in _TERMS
        ):
            return
        self._thing(self._entries.thing_in(self._concepts[phrase.value]), firm=bool(said_of))

    def _thing(self, thing: Told | None, firm: bool = False) -> None:
        frame = self._frame
        if thing is None or self._time == "spread":
            self._doubt(doubts.INFERRED)
        elif self._negated and thing.value is None:
            frame.denied, frame.cancelled = True, bool(self._near(-1, _SILENT | {"not", "verb"}).kind == "it")
            frame.told, self._negated = [] if frame.cancelled else frame.told, False
        else:
            self._tell(thing._replace(bare=thing.bare and not firm, denied=self._negated or self._removing))
            frame.cancelled &= not self._removing
            frame.denied &= not self._removing
            self._negated &= self._near(1).kind == "or"

    def _tell(self, told: Told) -> None:
        frame = self._frame
        if told.is_thing and not self._fixing and self._near(-1, _SILENT | {"verb"}).kind in ("it", "it_is"):
            described = (part.values.get(told.item) for person in self.subjects for part in person.sketch.parts)
            earlier_kinds = {*described, *(thing.value for thing in frame.things)} - {None, told.value}
            self._doubt(doubts.CONFLICT if earlier_kinds else "")
        if self._fixing:
            earlier = [n for n, other in enumerate(frame.told) if other.item == told.item]
            if earlier:
                frame.told[earlier[-1]] = told
            elif told.is_thing and len(self.subjects) == 1 and self.subjects[0].sketch.parts:
                self.subjects[0].sketch.parts[-1].values[told.item] = told.value
            self._fixing = False
            if earlier:
                return
        frame.told.append(told)

    def _value(self, phrase: Phrase) -> None:
        told = self._entries.listed_value(phrase)
        if told and told.is_thing:
            self._thing(told, firm=True)
        elif told and not self._negated:
            self._tell(told)

    def _number(self, phrase: Phrase) -> None:
        following, group = self._near(1), self._cast.group
        undescribed = not self._frame.told and not any(person.sketch.parts for person in group)
        if following.kind == "of_them" and undescribed and phrase.value.value in range(1, len(group) + 1):
            self._cast.forget(group[int(phrase.value.value) :])
            self.subjects = self._cast.group = group[: int(phrase.value.value)]
            return
        if self._words[phrase.start : phrase.end] == ["one"] and not (self.asked and self.asked.is_numeric):
            if self._near(-1).kind in ("describing", "another") or not group:
                self._frame.refers_back |= self._near(-1).kind == "verb"
            else:
                self._pick(phrase)
            return
        if self._near(-1).kind in ("", "stop") and self._words[phrase.end : phrase.end + 1] == [")"]:
            return
        told, rough = self._entries.number(self._phrases, self._at, self._words, self.asked)
        ending = [p.kind for p in self._phrases[self._at + 1 : self._at + 5] if p.kind not in ("filler", "years_old")]
        at_death = "death" in ending[:3] and ending[0] in ("so", "in")
        if told and not self._negated and not at_death and self._time in ("", "onset") and ending[:1] != ["now"]:
            self._tell(told)
            self._news.has_numbers = True
            self._doubt(doubts.HEDGED if rough else "")
        elif self._time == "now":
            self._time = ""
        self._negated = False

    # Everything else

    def _verb(self, phrase: Phrase) -> None:
        if phrase.value == "be" and self._near(1).kind == NUMBER and self._words[phrase.start] in ("is", "are"):
            self._time = "now"
        elif phrase.value in ("had", "have") and self._time != "spread" and self._near(1).kind != "death":
            self._time = ""
        self._frame.refers_back |= phrase.value == "do"

    def _timing(self, phrase: Phrase) -> None:
        if phrase.kind != "now" or self._near(1, _SILENT | {"in", "aged", "and"}).kind == NUMBER:
            self._time = phrase.kind

    def _refer_back(self, phrase: Phrase) -> None:
        if phrase.kind != "it" or self._near(-1).kind in ("verb", "onset", "in", "with"):
            self._frame.denied |= self._negated
            self._frame.refers_back, self._negated = True, False

    def _negate(self, phrase: Phrase) -> None:
        between = (self._near(-1).kind, self._near(1).kind)
        if phrase.kind == "no" and (between[0] in (NUMBER, PEOPLE, "fix", *_TERMS) or between[1] in ("fix", "request")):
            self._fix(phrase)
        elif phrase.kind != "no" or between[1] in (*_TERMS, "place", "quality", "skipped", "person"):
            if phrase.value == "hedged":
                self._doubt(doubts.HEDGED)
            self._negated = True
        elif between[0] in ("comma", "colon") and (self.subjects or self._frame.told):
            self._fix(phrase)

    def _fix(self, phrase: Phrase) -> None:
        self._news.corrects = True
        if phrase.value != "mild" or self._near(1).kind in (NUMBER, "no", "it", "it_is"):
            self._fixing, self._negated = True, False
        self._doubt(doubts.CORRECTED if self._near(-1).kind not in ("", "no") else "")

    def _well(self, _: Phrase) -> None:
        self._frame.other_matter = True

    def _unknown(self, _: Phrase) -> None:
        onward = self._near(1, _SILENT | {"in", "wh", "who", "verb", "owner", "if"})
        is_side = onward.kind in (SIDE_OF, "lineage") or (onward.kind == PEOPLE and onward.value.words.endswith("'s"))
        self._news.unsure |= is_side or onward.kind == PEOPLE
        self.not_known.append(onward.value if onward.kind == "detail" else "side" if is_side else "")
        if onward.kind == PEOPLE or (onward.kind != "detail" and self.subjects and not self.asked):
            self._doubt(doubts.HEDGED)
        if onward.kind == PEOPLE:
            self._close()
            self._frame.other_matter, self.subjects = True, []

    def _describing(self, phrase: Phrase) -> None:
        self._frame.words.add(phrase.value or self._words[phrase.start])

    def _both(self, _: Phrase) -> None:
        """ "…, both with asthma" gathers up two people who were named apart."""
        people = self._cast.people
        if len(people) == 2 and len(self.subjects) == 1 and not self._frame.things and self._near(1).kind != "place":
            self._turn_to(list(people))
            self._doubt(doubts.WHOSE)

    def _order(self, _: Phrase) -> None:
        self._frame.respectively = True

    def _remove(self, _: Phrase) -> None:
        self._removing = self._news.corrects = True

    def _suppose(self, _: Phrase) -> None:
        """ "Tested for" and "at risk of" are followed by what somebody did not have."""
        self._negated = self._near(1).kind in (*_TERMS, "place")
        self._doubt(doubts.HEDGED)

    def _hedge(self, _: Phrase) -> None:
        self._doubt(doubts.HEDGED)

    def _skip(self, _: Phrase) -> None:
        self._frame.other_matter = True
        self._negated = False
        self._doubt(doubts.SKIPPED)

    def _pass(self, _: Phrase) -> None:
        pass


_HANDLERS: dict[str, Callable[[Narrative, Phrase], None]] = {
    kind: handler
    for kinds, handler in (
        ("stop but", Narrative._break),
        ("and comma colon or", Narrative._join),
        (PEOPLE, Narrative._people),
        ("who who_is pronoun owner", Narrative._pronoun),
        ("first_one next_one", Narrative._pick),
        (f"{SIDE_OF} lineage", Narrative._lineage),
        ("not_blood", Narrative._not_blood),
        ("person", Narrative._stranger),
        (" ".join((*_TERMS, "quality")), Narrative._term),
        ("place", Narrative._located),
        ("value", Narrative._value),
        (NUMBER, Narrative._number),
        ("verb", Narrative._verb),
        ("onset death now spread", Narrative._timing),
        ("it anaphor same", Narrative._refer_back),
        ("no not deny none nobody nope", Narrative._negate),
        ("fix wrong", Narrative._fix),
        ("normal absent", Narrative._well),
        ("unknown", Narrative._unknown),
        ("describing", Narrative._describing),
        ("both", Narrative._both),
        ("respectively", Narrative._order),
        ("remove", Narrative._remove),
        ("hedge think query future", Narrative._hedge),
        ("if", Narrative._suppose),
        ("in with near so aged past ago seen yes ok also there there_is it_is", Narrative._pass),
        ("likewise of_them detail uncounted another done side wh request", Narrative._pass),
    )
    for kind in kinds.split()
}
