"""The layer that an enquiry line adds to general English, in which a phrase keeps all of its senses."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from ontovox.grammar.matcher import Matcher
from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language.lexicon.english import (
    Name,
    classes_by_word,
    english,
    phrase_rules,
    rule_phrases,
    without_apostrophes,
    word_class,
)
from ontovox.language.lexicon.matching import Match, cover_words
from ontovox.language.lexicon.names import identifier, spoken
from ontovox.language.lexicon.phrase_book import also_taking
from ontovox.language.lexicon.sayable import is_word
from ontovox.language.lexicon.spelling import Speller, plural, singular
from ontovox.language.senses import COLUMN, HARMLESS, HINT, LABEL, MARKER, STRANGE, VALUE
from ontovox.language.utterance import NUMBER, SKIPPED, Phrase, Sense
from ontovox.linking import DomainModel
from ontovox.linking.criteria import OUTSIDE, WITHIN, Filter
from ontovox.plan.items import Item
from ontovox.plan.lookups import NAME

_PHRASE = "enquiry_phrase"
_CLOSING_RULES, _TIME_RULES = "closing_", "time_"
_COST = 0.1
"""So low that several of the layer's phrases outrank one general phrase of the same words."""
_SHARED = {"not": "not", "no": "no", "nope": "no", "yes": "yes", "fix": "cue"}
"""The general kinds that are senses here too."""
_STRUCTURAL = frozenset({*_SHARED, "and", "or", "but", "a", "the", "any", "in", "near", "about", "bound", "numeral"})
"""The general kinds that a phrase keeps for the chunker and the parser. To them, any other is a value or a filler."""
_IN_NUMBERS = frozenset({"digits", "numeral", "point"})
_FORM_OF_FIRST_WORD = frozenset({"wh", "auxiliary", "anything"})
_WORTH_GUESSING = frozenset({VALUE, HINT, "day"})
_MARKS = frozenset(PUNCTUATION.values())


class EnquiryWords:
    def __init__(self, model: DomainModel) -> None:
        assert model.lookups
        self._sort = model.lookups.sort
        self._senses: dict[Name, list[Sense]] = {}
        self._sayable: dict[Name, str] = {}
        self._parts: dict[str, list[Sense]] = defaultdict(list)
        """For each word of a row's name, the rows that have it."""
        self.widened = cache(self._widened)
        self._counted = {name for name, item in model.items.items() if isinstance(item, Filter) and item.of_numbers}
        is_timed = any(isinstance(item, Filter) and item.of_times for item in model.items.values())
        for item in model.items.values():
            if item.values and item.name not in model.unspoken:
                self._add_item(item, model.label(item.name))
        self._add_plan_words(model)
        self._add_patterns(is_timed)
        self._add_general()
        self._add_borrowed_senses(model)
        numerals = list(english().numerals)
        if self._counted or is_timed:
            self._sayable |= {(word,): NUMBER for word in numerals}
        self._matcher = self._build_matcher(numerals)
        self._speller = Speller({word for name in self._sayable for word in without_apostrophes(name)}.union(numerals))

    def _build_matcher(self, numerals: list[str]) -> Matcher:
        matcher = Matcher(english().matcher)
        matcher.add(_PHRASE, [(tag, name) for name in self._senses if (tag := self._tag(name))], _COST)
        # A word that only general English knows may still be another form of the line's own, as "days" is of "day".
        matcher.words = {word for name in self._senses for word in name}.union(numerals, PUNCTUATION)
        return matcher

    def _add_item(self, item: Item, label: str) -> None:
        name = item.name
        for value in item.values:
            self._add((value.replace("_", " "), *item.value_synonyms.get(value, ())), Sense(VALUE, name, value))
            for word in tokenize(value) if item.column == NAME else ():
                self._parts[word].append(Sense("part_of_name", name, value))
        self._add([label, *item.synonyms, singular(label)] if name in self._counted else [label], Sense(LABEL, name))
        for side in (WITHIN, OUTSIDE) if isinstance(item, Filter) and item.of_times else ():
            self._add(item.value_synonyms.get(side, ()), Sense(side, name), plurals=False)

    def _add_plan_words(self, model: DomainModel) -> None:
        questions, routes = model.plan.questions, model.plan.routes
        assert questions
        if routes and routes.nearest:
            self._add(model.items[routes.nearest].synonyms, Sense(VALUE, routes.nearest), plurals=False)
        for goal, texts in questions.hints.items():
            self._add(texts, Sense(HINT, questions.goal, goal))
        for name, texts in questions.markers.items():
            self._add(texts, Sense(MARKER, name), plurals=False)
        for phrase, senses in self._senses.items():
            # "Get from" names a goal, and still marks what follows.
            senses += [s for s in self._senses.get(phrase[-1:], ()) if s.kind == MARKER and s not in senses]
        self._add(questions.harmless, Sense(HARMLESS))

    def _add_patterns(self, is_timed: bool) -> None:
        unused = (_CLOSING_RULES,) if is_timed else (_CLOSING_RULES, _TIME_RULES)
        for rule in (rule for rule in phrase_rules("questions") if not rule.startswith(unused)):
            for tag, words in rule_phrases("questions", rule):
                kind, _, value = tag.partition(":")
                many = plural(words[-1]) if kind == HARMLESS else None
                self._add_forms([words, (*words[:-1], many)] if many else [words], Sense(kind, value=value))

    def _add_general(self) -> None:
        """The words that deny, answer and correct are those of every other reader."""
        for rule in sorted(phrase_rules("")):
            for tag, words in english().tagged(rule):
                kind, _, value = tag.partition(":")
                if kind not in _SHARED or (value and kind in ("yes", "nope")):
                    continue
                senses = self._senses.setdefault(without_apostrophes(words), [])
                if kind == "fix":
                    senses += [Sense("cue", value=_strength(value, words)), Sense(HARMLESS)]
                elif kind != "not" or Sense(HARMLESS) not in senses:
                    senses.append(Sense(_SHARED[kind]))
                if not rule.startswith("more_"):
                    self._sayable.setdefault(words, kind)

    def _add_borrowed_senses(self, model: DomainModel) -> None:
        """What a phrase means by being the start of a value, a column's heading, or a longer phrase."""
        for phrase, senses in self._senses.items():
            if Sense(STRANGE) in senses and any(sense.kind not in (STRANGE, "wh") for sense in senses):
                senses.remove(Sense(STRANGE))
            # "How far" names a goal, and still opens an open question.
            senses += [s for s in self._senses.get(phrase[:1], ()) if s.kind in _FORM_OF_FIRST_WORD and s not in senses]
        for item in (item for item in model.items.values() if item.table and item.column != NAME):
            self._senses.get(tuple(item.column.split("_")), []).append(Sense("heading", item.name))
            starts = [tuple(tokenize(value)[:1]) for value in item.values]
            for start, value in zip(starts, item.values, strict=True):
                opening = self._senses.get(start, [])
                if any(sense.kind == "position" for sense in opening) and starts.count(start) == 1:
                    opening.append(Sense("short_for", item.name, value))

    def _add(self, texts: Iterable[str], sense: Sense, plurals: bool = True) -> None:
        for text in texts:
            self._add_forms(_forms(text, plurals, possessive=sense.kind == VALUE), sense)

    def _add_forms(self, forms: list[Name], sense: Sense) -> None:
        for form in forms:
            if not PUNCTUATION.keys() & form:
                self._sayable.setdefault(spoken(form), sense.kind)
            for name in (without_apostrophes(form), without_apostrophes(spoken(form))):
                if sense not in (senses := self._senses.setdefault(name, [])):
                    senses.append(sense)

    def _tag(self, name: Name) -> str:
        """The one kind by which the chunker and the parser know a phrase. Empty if it is a number, and left to them."""
        senses, general = self._senses[name], english().matcher.cover(list(name))
        if all(phrase.kind in _IN_NUMBERS for phrase in general) and [p.kind for p in general] != ["numeral"]:
            return ""
        if column := next((s.item for s in senses if s.kind == LABEL and s.item in self._counted), ""):
            return f"unit:{COLUMN}{column}"
        kind, value = general[0][:2] if len(general) == 1 else ("", "")
        if kind != "numeral" and (items := [s.item for s in senses if s.kind in (VALUE, WITHIN, OUTSIDE)]):
            return f"{VALUE}:{self._sort(items[0])}"
        if own := next((sense for sense in senses if sense.kind in ("not", "fix", "bound", "edge")), None):
            return f"{own.kind}:{own.value}" if own.kind != "edge" else "in"
        return f"{kind}:{value}" if kind in _STRUCTURAL and kind != "not" else "filler"

    def match(self, words: list[str], repair: bool) -> Match:
        return cover_words(self._matcher, words, self._speller.repair if repair else None)

    def with_senses(self, match: Match) -> list[Phrase]:
        """The phrases of a match whose numbers have been read."""
        return [self._sensed(phrase, match) for phrase in match.phrases]

    def _sensed(self, phrase: Phrase, match: Match) -> Phrase:
        kind, value, start, end = phrase[:4]
        if kind in _MARKS:
            # Where questions are awaited, a question mark ends a sentence and casts no doubt on it.
            return phrase._replace(kind="stop") if kind == "query" else phrase
        senses = self._senses.get(tuple(match.words[start:end]), [])
        if kind == NUMBER:
            # The chunker takes the "am" of "six am" for a unit.
            last = self._senses.get((match.words[end - 1],), []) if value.unit else []
            senses = senses + [sense for sense in last if sense.kind == "half"]
        if match.guessed and not match.guessed.isdisjoint(range(start, end)):
            is_worth_it = kind == NUMBER or any(sense.kind in _WORTH_GUESSING for sense in senses)
            senses = [*senses, Sense("guessed")] if is_worth_it else []
        if not senses and kind != NUMBER:
            kind, senses = SKIPPED, [Sense(STRANGE), *self._parts.get(match.given[start], ())]
        return Phrase(kind, value, start, end, phrase.classes, tuple(senses))

    def classes(self) -> dict[str, list[tuple[str, Name]]]:
        """The tagged phrases that have each kind of sense, for the shapes of the full grammar."""
        found = defaultdict(list)
        for name in (name for name in self._sayable if name and all(map(is_word, name))):
            for kind in dict.fromkeys(sense.kind for sense in self._senses.get(without_apostrophes(name), ())):
                found[f"enquiry_{kind}"].append((self._meaning(name), name))
        return found

    def _meaning(self, name: Name) -> str:
        """A speech grammar's tag: `value:street=mill_lane`. A phrase with several values has them joined by +."""
        senses, kind = self._senses.get(without_apostrophes(name), []), self._sayable[name]
        if kind == NUMBER:
            return english().tag_of[name[0]]
        kind = VALUE if any(sense.kind == VALUE for sense in senses) else kind
        own = (filter(None, (s.item, identifier(str(s.value)))) for s in senses if s.kind == kind)
        meant = "+".join(dict.fromkeys(filter(None, map("=".join, own))))
        return f"{kind}:{meant}" if meant else kind

    def _widened(self, grammar: Grammar) -> Grammar:
        """A turn's grammar that also takes any row of these phrases."""
        said = ((self._meaning(name), name) for name in self._sayable if name and is_word(name[-1]))
        return also_taking(grammar, "enquiry_reply", _PHRASE, said, in_rows=True)


@cache
def closing_matcher() -> Matcher:
    """The layer for taking leave, in which "that's it" and "not now" refer to nothing."""
    matcher = Matcher(english().matcher)
    for rule in (rule for rule in phrase_rules("questions") if rule.startswith(_CLOSING_RULES)):
        matcher.add(rule, [(f"closing:{tag}", words) for tag, words in rule_phrases("questions", rule)], 0.9)
    return matcher


def _forms(text: str, plurals: bool, possessive: bool) -> list[Name]:
    """A name less its article, with and without the marks inside it, as in "St. Anne"."""
    marked = tuple(tokenize(text, apostrophes=True))
    if marked[1:] and text.casefold().split()[0] in word_class("article"):
        marked = marked[1:]
    name = tuple(word for word in marked if word not in PUNCTUATION)
    if not name:
        return []
    forms = [name, marked]
    if plurals and (many := plural(name[-1])):
        forms.append((*name[:-1], many))
    if plurals and possessive and name[-1].isalpha() and not name[-1].endswith("s"):
        forms.append((*name[:-1], f"{name[-1]}'s"))
    return list(dict.fromkeys(forms))


def _strength(value: str, words: Name) -> str:
    """A weak cue, such as "sorry" or "actually", may only be politeness."""
    classes = classes_by_word().get(words[0], frozenset())
    is_weak = classes & {"apology", "own_fault"} or (value == "mild" and "replacing" not in classes)
    return "weak" if is_weak else "strong"
