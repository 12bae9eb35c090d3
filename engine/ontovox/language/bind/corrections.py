"""Binds the values and names of a reply that may correct an earlier one. The dialogue finds which one."""

from collections.abc import Iterator
from itertools import pairwise

from ontovox.language.bind.restatement import recalled, restate
from ontovox.language.phrases import QUIET, is_pronoun, nearest, phrase_at
from ontovox.language.senses import AGE, Senses
from ontovox.language.utterance import NUMBER, Number, Phrase, Role
from ontovox.linking import DomainModel
from ontovox.meaning import OTHER_SIDE, TRUTH, Correction, Expectation, Facts, Force, Term, Value
from ontovox.plan.items import Item, ItemType
from ontovox.plan.kinship import FEMALE, MALE, SIDES
from ontovox.plan.members import RELATION, SIDE

_SAYING = frozenset({"mark:fault", "mark:change", "mark:removal", "mark:back", "mark:old", "mark:new"})
_HINTING = frozenset({"mark:hesitation", "mark:distance", "mark:topic"})
MARKS = _SAYING | _HINTING | {"mark:aside"}
_TRUTHS = {"yes": True, "no": False, "nope": False, "unknown": None}
_NO_TRUTH = object()
_HEADS = frozenset({"finding", "kind_of", "akin", "feature"})
_DENYING = frozenset({"not", "deny", "no", "none"})
_ENDING_A_ROLE = frozenset({"stop", "but", "and", "comma", "query", "so"})
_OBJECTING = frozenset({"no", "nope", "not", "fix", "wrong", "mark:hesitation", "mark:fault", "mark:new", "mark:old"})
_IN_A_BARE_OBJECTION = _OBJECTING.union(QUIET, MARKS, ["it", "it_is", "verb", "in", "the", "item", "unit", NUMBER])
_UNSETTLING = frozenset({"hedge", "think", "or", "if", "unknown", "past", "ago", "future", "person"})
_BEFORE_A_NAME = _HEADS | {"place", "quality", "describing", "any", "filler", "word"}


def valued_items(model: DomainModel) -> list[Item]:
    """Those that a term can be a value of. A plain yes/no item is only named, however many of them there are."""
    items = (item for item in model.all_items.values() if not item.derive)
    return [item for item in items if item.type is not ItemType.FINDING or "." in item.path]


class CorrectionBinder:
    def __init__(self, model: DomainModel, senses: Senses, expectation: Expectation, valued: list[Item]) -> None:
        self._model, self._senses, self._answered = model, senses, expectation.answered
        self._items = [item for item in valued if self._is_in_play(item.path.partition(".")[0], expectation)]
        self._sides = [item.path for item in self._items if item.type is ItemType.SIDE]
        self._details = [item.path for item in self._items if item.path in model.member_concepts]

    def _is_in_play(self, name: str, expectation: Expectation) -> bool:
        return name in expectation.items or (name in self._answered and name not in self._model.unspoken)

    def bind(self, phrases: list[Phrase]) -> Correction:
        phrases = [_as_label(phrases, at) for at in range(len(phrases))]
        kinds = {phrase.kind for phrase in phrases}
        correction = Correction(_force(phrases), is_distant="mark:distance" in kinds, removes="mark:removal" in kinds)
        correction.adds = "also" in kinds and not kinds & (_SAYING | {"next_one"})
        correction.objects, correction.is_bare = _objects(phrases), kinds <= _IN_A_BARE_OBJECTION
        findings: list[tuple[str, bool | None]] = []
        is_old: bool | None = None
        by_place = not kinds.isdisjoint(("mark:topic", "mark:distance")) and kinds.isdisjoint(_HEADS)
        leads, is_speakers, is_guess = True, _speaks_of_self(phrases), any(map(_unsettles, phrases))
        for at, phrase in enumerate(phrases):
            leads = leads and phrase.kind not in MARKS
            terms = list(self._terms(phrases, at))
            if not _only_repeats(phrase, terms, correction.terms):
                correction.terms += [term._replace(is_old=is_old, leads=leads, is_guess=is_guess) for term in terms]
            # The kind of a member's entry names an item of the speaker's own only if they speak of themselves.
            if is_speakers or not (terms and phrase.kind in _HEADS and "." in next(iter(terms[0].values))):
                correction.items += self._named(phrase, by_place and not terms)
                findings += [(self._senses.concepts_of(phrase)[0], is_old)] if phrase.kind in _HEADS else []
            if nearest(phrases, at, -1, {"the"}).kind != "not":
                self._point(correction, phrase)
            is_value = phrase.kind in _HEADS or any(term.values.keys() != {TRUTH} for term in terms)
            is_old = _role_after(phrases, at, is_old, is_value)
        correction.swap = self._swap(findings)
        return correction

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

    def _point(self, correction: Correction, phrase: Phrase) -> None:
        if phrase.kind == "mark:back":
            correction.back = correction.back or (-1 if phrase.value == "first" else int(phrase.value))
        elif phrase.kind == "mark:present":
            correction.is_apart = True
        elif phrase.kind == "first_one":
            correction.back = correction.back or -1
        sexes = {FEMALE, MALE} & (phrase.classes | {phrase.value if phrase.kind in ("the", "pronoun") else ""})
        correction.sex = correction.sex or next(iter(sexes), "")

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

    def _terms(self, phrases: list[Phrase], at: int) -> Iterator[Term]:
        phrase = phrases[at]
        if (truth := _truth(phrases, at)) is not _NO_TRUTH:
            yield Term({TRUTH: truth})
        elif phrase.kind == NUMBER and not is_pronoun(phrases, at):
            yield from self._number(phrase.value, phrase_at(phrases, at + 1).kind)
        elif phrase.kind in _HEADS or phrase.kind in ("place", "quality"):
            yield from self._kind(phrase)
        elif phrase.kind == "people":
            tells = "tells" in (later.kind for later in phrases[at + 1 : at + 3])
            yield from () if tells else self._person(phrase)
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

    def _number(self, number: Number, following: str) -> Iterator[Term]:
        if number.role in (Role.YEAR, Role.CLOCK, Role.DATE):
            return
        if number.second is not None:
            for item in (item for item in self._model.paired if item in self._items):
                yield Term({item.name: number.value, item.over: number.second}, is_whole=True)
            return
        values = {item.path: self._in_unit(item, number, following) for item in self._items if item.is_numeric}
        admitted = {path: v for path, v in values.items() if v is not None and self._model.all_items[path].admits(v)}
        yield from [Term(admitted)] if admitted else []

    def _in_unit(self, item: Item, number: Number, following: str) -> Value:
        if not number.unit and isinstance(number.value, int | float) and item.name in self._answered:
            # After "176 pounds", a bare 178 is in pounds.
            earlier = recalled(item, self._answered[item.name], self._senses)
            restated = restate(number.value, [earlier], self._senses) if earlier.unit else None
            return restated.given.value if restated else number.value
        if not number.unit or number.value is None:
            return number.value
        if item.name == AGE:
            return number.value if number.unit == "year" and following in ("years_old", "past") else None
        return None if isinstance(number.value, list) else self._senses.in_unit_of(item, number.value, number.unit)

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


def _force(phrases: list[Phrase]) -> Force:
    kinds = {phrase.kind for phrase in phrases}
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


def _only_repeats(phrase: Phrase, terms: list[Term], earlier: list[Term]) -> bool:
    """The "she does" of "yes, she does" says nothing new."""
    return phrase.kind in ("verb", "not") and [each.values for each in earlier[-1:]] == [each.values for each in terms]


def _objects(phrases: list[Phrase]) -> bool:
    kinds = [phrase.kind for phrase in phrases if phrase.kind not in ("filler", "comma")]
    return len(kinds) > 1 and kinds[0] in _OBJECTING and {"and", "but", "stop"}.isdisjoint(kinds[1:2])


def _as_label(phrases: list[Phrase], at: int) -> Phrase:
    """ "My mum's type of…" names a detail, where "some type of…" does not."""
    is_label = phrases[at][:2] == ("filler", "sort") and phrase_at(phrases, at - 1).kind in ("people", "the")
    return phrases[at]._replace(kind="detail", value="kind") if is_label else phrases[at]


def _is_singled_out(phrases: list[Phrase], at: int) -> bool:
    """ "It was my gran who" and "my gran was the one" name her in the place of somebody else."""
    if phrase_at(phrases, at).kind != "people":
        return False
    is_cleft = phrase_at(phrases, at - 1).value == "was" and phrase_at(phrases, at + 1).value == "relative"
    return is_cleft or (phrase_at(phrases, at + 1).value == "was" and is_pronoun(phrases, at + 3))


def _truth(phrases: list[Phrase], at: int) -> Value:
    """Yes, no, "I don't know", and short clauses such as "she does" and "there isn't one"."""
    phrase, following = phrases[at], phrase_at(phrases, at + 1)
    if phrase.kind in _TRUTHS:
        return _NO_TRUTH if phrase.kind == "no" and following.kind in _BEFORE_A_NAME else _TRUTHS[phrase.kind]
    is_verb = phrase[:2] == ("not", "verb") or (phrase.kind == "verb" and "affirming" in phrase.classes)
    if is_verb and phrase_at(phrases, at - 1).kind in ("who", "there"):
        rest = (p for p in phrases[at + 1 :] if not p.classes & {"affirming", "number_pronoun"})
        if next((p.kind for p in rest), "stop") in _ENDING_A_ROLE:
            return phrase.kind == "verb"
    return _NO_TRUTH


def _role_after(phrases: list[Phrase], at: int, is_old: bool | None, is_value: bool) -> bool | None:
    """ "Not", "I said" and "should be" each reach as far as the next value, or the end of their clause."""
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
    if kind in _DENYING and (kind != "no" or any(p.kind in _BEFORE_A_NAME for p in phrases[at + 1 : at + 2])):
        return True
    return None if is_value or kind in _ENDING_A_ROLE or kind in _TRUTHS else is_old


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
