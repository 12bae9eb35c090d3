"""Binds the values and names of a reply that may correct an earlier one. The dialogue finds which one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from ontovox.language.bind.answers import AnswerBinder
from ontovox.language.bind.moving import moved_finding, renamed_finding
from ontovox.language.bind.restatement import recalled, restate
from ontovox.language.bind.statement import ANSWER_VALUES, Context
from ontovox.language.phrases import QUIET, is_pronoun, nearest, phrase_at
from ontovox.language.utterance import ANOTHER, BREAKS, NUMBER, Bound, Number, Phrase, Role
from ontovox.linking import DomainModel
from ontovox.meaning import OTHER_SIDE, TRUTH, Answer, Correction, Facts, Force, Term, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import FEMALE, MALE, SIDES
from ontovox.plan.members import AGE, RELATION, SIDE

_SAYING = frozenset({"mark:fault", "mark:change", "mark:removal", "mark:back", "mark:old", "mark:new"})
_HINTING = frozenset({"mark:hesitation", "mark:distance", "mark:topic"})
MARKS = _SAYING | _HINTING | {"mark:aside"}
_HEADS = frozenset({"finding", "kind_of", "akin", "feature"})
_OBJECTING = frozenset({"no", "nope", "not", "fix", "wrong", "mark:hesitation", "mark:fault", "mark:new", "mark:old"})
_IN_A_BARE_OBJECTION = _OBJECTING.union(QUIET, MARKS, ["it", "it_is", "verb", "in", "the", "item", "unit", NUMBER])
_AFTERTHOUGHTS = frozenset({"fix", "mark:hesitation", "mark:new", "mark:fault"})
_UNREAD = frozenset({"skipped", "word", "trouble", "person", NUMBER})
"""The kinds that say something, and so must be a value or a name."""
_UNSETTLING = frozenset({"hedge", "think", "or", "if", "unknown", "past", "ago", "future", "person"})
_MEASURING = frozenset({Role.VALUE, Role.COUNT, Role.AGE, Role.AHEAD})


class CorrectionBinder:
    def __init__(self, context: Context, valued: list[Item]) -> None:
        self._context, self._model, self._senses = context, context.model, context.senses
        self._answered = context.expectation.answered
        in_play = {*context.expectation.items, *self._answered}
        self._items = [item for item in valued if item.path.partition(".")[0] in in_play]
        self._sides = [item.path for item in self._items if item.type is ItemType.SIDE]
        self._details = [item.path for item in self._items if item.path in self._model.member_concepts]
        self._phrases = [_as_label(context.phrases, at) for at in range(len(context.phrases))]
        self._truths = dict(self._answers())
        said = {each.at for clause in context.clauses for each in clause.said if each.denied}
        self._denied = said | {at for at, group in context.utterance.group_at.items() if group.value is False}
        self.unread: list[Phrase] = []

    def bind(self) -> Correction:
        phrases = self._phrases
        correction, kinds = _manner(phrases), {phrase.kind for phrase in phrases}
        by_place = not kinds.isdisjoint(("mark:topic", "mark:distance", "mark:removal")) and kinds.isdisjoint(_HEADS)
        leads, is_speakers, is_guess = True, _speaks_of_self(phrases), any(map(_unsettles, phrases))
        findings: list[tuple[str, bool | None]] = []
        role: bool | None = None
        for at, phrase in enumerate(phrases):
            leads, terms = leads and phrase.kind not in MARKS, list(self._terms(at))
            is_old = at in self._denied or (None if role and self._is_insisted_on(at) else role)
            correction.terms += [t._replace(is_old=is_old, leads=leads, is_guess=is_guess or t.is_guess) for t in terms]
            # The kind of a member's entry names an item of the speaker's own only if they speak of themselves.
            if is_speakers or not (terms and phrase.kind in _HEADS and "." in next(iter(terms[0].values))):
                correction.items += self._items_named(at, by_place and not terms)
                findings += [(self._senses.concepts_of(phrase)[0], is_old)] if phrase.kind in _HEADS else []
            self.unread += [phrase] if phrase.kind in _UNREAD and not terms else []
            role = None if terms or phrase.kind in _HEADS else _role_after(phrases, at, role)
        return self._with_swap(correction, findings)

    def _is_insisted_on(self, at: int) -> bool:
        """The 45 of "I said 45, not 54" may be what was said and misheard."""
        phrases = self._phrases
        rest = [n for n in range(at + 1, len(phrases)) if phrases[n].kind not in ("comma", "and", "a", "the")][:2]
        return [phrases[n].kind for n in rest] == ["not", phrases[at].kind] and rest[1] in self._denied

    def _with_swap(self, correction: Correction, findings: list[tuple[str, bool | None]]) -> Correction:
        """A swap that is only implied is a correction all the same."""
        if swap := self._swap(findings):
            return replace(correction, swap=swap)
        context, force = self._context, correction.force
        swap = renamed_finding(context, force) or moved_finding(context, self._denied, force)
        return replace(correction, swap=swap, force=Force.SAID) if swap else correction

    def _items_named(self, at: int, by_place: bool) -> list[str]:
        named = self._named(self._phrases[at], by_place)
        return [path for path in named if "." in path or not _dates_a_relative(self._phrases, at)]

    def _answers(self) -> Iterator[tuple[int, Value]]:
        """By position, each yes, no and "I don't know", and each "she does" that does not only repeat one."""
        binder, last = AnswerBinder(self._context), None
        for clause in self._context.clauses:
            answer = clause.answer or (Answer.UNKNOWN if clause.unknown else None)
            runs_on = phrase_at(self._phrases, clause.end).kind in _SAYING
            if not (answer or runs_on or clause.said) and clause.subject not in ("", "it"):
                bare = replace(clause, groups=[group for group in clause.groups if not group.stands_in])
                answer = short if (short := binder.short(bare, None)) is not last and not bare.doubt else None
            if answer:
                last = answer
                yield clause.at if clause.answer else clause.end - 1, ANSWER_VALUES[answer]

    def _swap(self, findings: list[tuple[str, bool | None]]) -> tuple[str, str] | None:
        """The two findings of "I said a draught but it was a leak", unless one is a kind of the other."""
        if len(findings) == 1 and findings[0][1] is False:
            findings = [*((akin, True) for akin in self._akin_on_record(findings[0][0])), *findings]
        if len(findings) != 2 or findings[0][1] == findings[1][1]:
            return None
        rank = {True: 0, None: 1, False: 2}
        (old, _), (new, _) = sorted(findings, key=lambda finding: rank[finding[1]])
        is_a, items = self._model.ontology.is_a, self._model.items_above(old)
        return (
            (items[0], new)
            if items and self._model.items_above(new) and not (is_a(old, new) or is_a(new, old))
            else None
        )

    def _akin_on_record(self, concept: str) -> list[str]:
        """ "I meant a wrist pain" disowns another kind of pain."""
        model, parents = self._model, self._model.ontology.parents
        present = (own for name, own in model.concept_of.items() if self._answered.get(name) and own != concept)
        return [own for own in present if not set(parents(own)).isdisjoint(parents(concept))]

    def _named(self, phrase: Phrase, by_place: bool) -> list[str]:
        """With `by_place`, a place stands for the findings in it: "going back to the wrist"."""
        model = self._model
        if by_place and phrase.kind == "place":
            return self._found_in(phrase)
        if phrase.kind == "item":
            return [phrase.value]
        if phrase.kind == "unit":
            return [item.path for item in self._items if item.units and self._senses.can_measure(item, phrase.value)]
        if phrase.kind == "quality":
            features = self._senses.composer.features
            return [features[concept] for concept in self._senses.concepts_of(phrase) if concept in features]
        if phrase.kind in _HEADS:
            concepts = self._senses.concepts_of(phrase)
            return [name for c in concepts for name in model.items_above(c)[:1] or model.items_below(c)]
        wanted = _DETAILS.get(f"detail:{phrase.value}" if phrase.kind == "detail" else phrase.kind)
        return [item.path for item in self._items if wanted and wanted(model, item)]

    def _found_in(self, place: Phrase) -> list[str]:
        terms = self._senses.composer
        places = terms.enclosing(self._senses.concepts_of(place))
        return [name for name, concept in self._model.concept_of.items() if not places.isdisjoint(terms.own(concept))]

    def _terms(self, at: int) -> Iterator[Term]:
        phrases, phrase = self._phrases, self._phrases[at]
        if at in self._truths:
            yield Term({TRUTH: self._truths[at]})
        elif phrase.kind == NUMBER and not is_pronoun(phrases, at):
            # The arrow of "108 -> 103" is no bound.
            follows_one = nearest(phrases, at, -1, {"filler"}).kind == NUMBER
            yield from self._number(phrase.value._replace(bound=Bound.NONE) if follows_one else phrase.value)
        elif phrase.kind in _HEADS or phrase.kind in ("place", "quality"):
            yield from self._kind(phrase)
        elif phrase.kind == "people":
            tells = "tells" in (later.kind for later in phrases[at + 1 : at + 3])
            yield from () if tells or phrase_at(phrases, at - 1)[:2] == ("tells", "before") else self._person(phrase)
        elif values := self._plain_values(phrase, phrase_at(phrases, at + 1).kind):
            yield Term(values)

    def _plain_values(self, phrase: Phrase, following: str) -> Facts:
        """Choices, sides of the family, and words such as "both" that say yes or no to a member's details."""
        if phrase.kind == "value" and (tagged := self._senses.value_tags.get(phrase.value)):
            return {item.path: tagged[1] for item in self._items if tagged[1] in item.values}
        if phrase.kind in ("side_of", "lineage") and phrase.value in SIDES:
            return dict.fromkeys(self._sides, phrase.value)
        if phrase[:2] == ("lineage", "other") or (phrase.kind, following) == ("another", "side"):
            return dict.fromkeys(self._sides, OTHER_SIDE)
        if phrase.kind in ("both", "next_one") or (phrase.kind == "describing" and phrase.value):
            return dict.fromkeys(self._details, phrase.kind != "describing")
        return {}

    def _number(self, number: Number) -> Iterator[Term]:
        if number.second is not None:
            for item in (item for item in self._model.paired if item in self._items):
                yield Term({item.name: number.value, item.over: number.second}, is_whole=True)
        elif number.role in _MEASURING:
            values = ((item, self._measure(item, number)) for item in self._items if item.is_numeric)
            admitted = {item.path: value for item, value in values if value is not None and item.admits(value)}
            yield from [Term(admitted, is_guess=number.rough or bool(number.bound))] if admitted else []

    def _measure(self, item: Item, number: Number) -> Value:
        if item.name == AGE and number.unit and number.role is not Role.AGE:
            return None
        if not number.unit and isinstance(number.value, int | float) and item.name in self._answered:
            # After "176 pounds", a bare 178 is in pounds.
            earlier = recalled(item, self._answered[item.name], self._senses)
            if earlier.unit and (restated := restate(number.value, [earlier], self._senses)):
                return restated.given.value
        return self._senses.value_of(item, number)[0]

    def _kind(self, phrase: Phrase) -> Iterator[Term]:
        """A concept as the value of a choice. The general word for a kind, or one that rules it out, has no value."""
        model = self._model
        concept = self._senses.concepts_of(phrase)[0]
        ruled_out = {ruling.item for ruling in model.rulings.get(concept, ())}
        values: Facts = {item.path: False for item in self._items if item.path in ruled_out and "." in item.path}
        for item in (item for item in self._items if item.path in model.choices):
            values |= {item.path: False} if item.path in ruled_out else self._choice(item, concept, phrase.kind)
        values |= {path: True for path in self._details if model.ontology.is_a(concept, model.member_concepts[path])}
        yield from [Term(values)] if values else []

    def _choice(self, item: Item, concept: str, kind: str) -> Facts:
        choice = self._model.choices[item.path]
        own = self._senses.kind_in(concept, choice.root) if kind == "place" and choice.root else concept
        if not (own and choice.covers(own)):
            return {}
        values: Facts = {item.path: choice.value(own) or True}
        holder = self._model.all_items.get(item.path.rpartition(".")[0])
        if holder and holder.said_as and values[item.path] == item.otherwise:
            values[f"{holder.path}.{holder.said_as}"] = self._model.ontology[own].label
        return values

    def _person(self, phrase: Phrase) -> Iterator[Term]:
        kin = phrase.value.route()[0]
        for family in (name for name in self._model.relatives if kin and kin.relation):
            is_own = phrase.value.owner in ("", "my")
            side = {f"{family}.{SIDE}": kin.side} if kin.side and is_own else {}
            yield Term({f"{family}.{RELATION}" if is_own else family: kin.relation, **side}, is_whole=True)


def _manner(phrases: list[Phrase]) -> Correction:
    """All that the words of correction say by themselves."""
    kinds = {phrase.kind for phrase in phrases}
    pointing = [phrase for at, phrase in enumerate(phrases) if nearest(phrases, at, -1, {"the"}).kind != "not"]
    places = (p.value if p.kind == "mark:back" else "first" for p in pointing if p.kind in ("mark:back", "first_one"))
    place = next(places, "0")
    sexes = (sex for phrase in pointing for sex in (FEMALE, MALE) if _is_of_sex(phrase, sex))
    return Correction(
        _force(phrases, kinds),
        back=-1 if place == "first" else int(place),
        is_distant="mark:distance" in kinds,
        is_apart="mark:present" in kinds,
        objects=_objects(phrases),
        is_bare=kinds <= _IN_A_BARE_OBJECTION,
        adds="also" in kinds and not kinds & (_SAYING | {"next_one"}),
        removes="mark:removal" in kinds,
        exchanges=any(phrase[:2] == ("mark:fault", "exchange") for phrase in phrases),
        sex=next(sexes, ""),
    )


def _objects(phrases: list[Phrase]) -> bool:
    """ "No, 72", "72 sorry" and "it was 72 actually"."""
    said = [phrase.kind for phrase in phrases if phrase.kind not in ("filler", "comma")]
    rest = [kind for kind in said if kind not in ("it", "verb", "stop")]
    if rest[:1] == [NUMBER]:
        is_restated = said[0] == NUMBER or any(phrase[:2] == ("verb", "was") for phrase in phrases)
        return is_restated and bool(rest[1:]) and _AFTERTHOUGHTS.issuperset(rest[1:])
    return len(said) > 1 and said[0] in _OBJECTING and said[1] not in ("and", "but", "stop")


def _force(phrases: list[Phrase], kinds: set[str]) -> Force:
    if kinds & _SAYING:
        return Force.SAID
    if kinds & _HINTING or "fix" in kinds:
        return Force.HINTED
    return Force.DENIES if "not" in kinds or phrase_at(phrases, 0).kind in ("no", "nope") else Force.NONE


def _unsettles(phrase: Phrase) -> bool:
    """Whether it hedges a new value, or may put it at another time."""
    return phrase.kind in _UNSETTLING or phrase[:2] in (("filler", "earlier"), ("filler", "calendar"))


def _speaks_of_self(phrases: list[Phrase]) -> bool:
    return any(one[:2] == ("who", "first") and other.kind in ("verb", "not") for one, other in pairwise(phrases))


def _dates_a_relative(phrases: list[Phrase], at: int) -> bool:
    """The "at age" of "my mum had it at age 49" does not name the speaker's age."""
    subjects = (phrase for phrase in reversed(phrases[:at]) if phrase.kind == "people" or phrase.value == "first")
    return phrases[at].kind == "aged" and any(
        last.kind == "people" and last.value.steps for last in islice(subjects, 1)
    )


def _is_of_sex(phrase: Phrase, sex: str) -> bool:
    return sex in phrase.classes or phrase[:2] in (("the", sex), ("pronoun", sex))


def _as_label(phrases: list[Phrase], at: int) -> Phrase:
    """ "My mum's type of…" names a detail, where "some type of…" does not. "The other was 40" only points."""
    is_picked = phrases[at].kind == "next_one" or phrases[at][:2] == ("first_one", ANOTHER)
    if is_picked and [each.kind for each in phrases[at + 1 : at + 3]] == ["verb", NUMBER]:
        return phrases[at]._replace(kind="it", value="")
    is_label = phrases[at][:2] == ("filler", "sort") and phrase_at(phrases, at - 1).kind in ("people", "the")
    return phrases[at]._replace(kind="detail", value="kind") if is_label else phrases[at]


def _is_singled_out(phrases: list[Phrase], at: int) -> bool:
    """ "It was my gran who" and "my gran was the one" name her in the place of somebody else."""
    if phrase_at(phrases, at).kind != "people":
        return False
    is_cleft = phrase_at(phrases, at - 1).value == "was" and phrase_at(phrases, at + 1).value == "relative"
    return is_cleft or (phrase_at(phrases, at + 1).value == "was" and is_pronoun(phrases, at + 3))


def _role_after(phrases: list[Phrase], at: int, is_old: bool | None) -> bool | None:
    """ "I said" marks the next value of its clause as the old one, and "should be" as the new."""
    kind = phrases[at].kind
    asks_for_change = any(phrase.kind == "mark:change" for phrase in phrases[:at])
    if (
        kind == "mark:new"
        or (is_old is None and _is_singled_out(phrases, at + 1))
        or (asks_for_change and "span_joiner" in phrases[at].classes)
    ):
        return False
    if kind == "mark:old":
        # In "I didn't say 80, I said 90", what was said is what is meant.
        return phrases[at].value == "unsaid" or all(phrase.value != "unsaid" for phrase in phrases[:at])
    return None if kind in BREAKS - {"colon"} or kind == "so" else is_old


def _is_key(model: DomainModel, item: Item) -> bool:
    return "." in item.path and model.all_items[item.path.rpartition(".")[0]].key is item


def _is_side(model: DomainModel, item: Item) -> bool:
    return item.type is ItemType.SIDE


def _is_age(model: DomainModel, item: Item) -> bool:
    return item.name == AGE


_DETAILS = {
    "detail:kind": _is_key,
    "detail:side": _is_side,
    "side": _is_side,
    "detail:number": _is_age,
    "aged": _is_age,
}
