"""The phrases of which an enquiry line's questions are made, and the grammar that accepts them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ontovox.grammar.matcher import tagged_phrases
from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.grammar.tree import Grammar, Node, Reference, Tagged, Words, choice, repeat
from ontovox.language.chunks.numerals import join_numbers
from ontovox.language.lexicon.english import Name, english, read_patterns, word_class
from ontovox.language.lexicon.names import spoken
from ontovox.language.lexicon.spelling import Speller, plural, singular
from ontovox.language.question_closings import CLOSING_RULES
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.linking.criteria import OUTSIDE, WITHIN, Filter

VALUE, HINT, MARKER, LABEL, HARMLESS, STRANGE = "value", "hint", "marker", "label", "harmless", "strange"
_FORM_OF_FIRST_WORD = frozenset({"wh", "auxiliary", "anything"})
_ROOT, _PHRASE = "enquiry_reply", "enquiry_phrase"


class Sense(NamedTuple):
    kind: str
    item: str = ""
    value: Any = ""


class Heard(NamedTuple):
    words: str
    senses: list[Sense]
    guessed: bool = False

    def of(self, kind: str) -> list[Sense]:
        return [sense for sense in self.senses if sense.kind == kind]

    @property
    def is_filler(self) -> bool:
        return bool(self.of(HARMLESS)) and not self.of(VALUE)


class QuestionWords:
    def __init__(self, model: DomainModel) -> None:
        questions, routes = model.plan.questions, model.plan.routes
        assert questions
        self._senses: dict[Name, list[Sense]] = {}
        self._sayable: dict[Name, Sense] = {}
        self._grammars: dict[Grammar, Grammar] = {}
        for name, item in model.items.items():
            for value in item.values if name not in model.unspoken else ():
                texts = (value.replace("_", " "), *item.value_synonyms.get(value, ()))
                self._add(texts, Sense(VALUE, name, value), plurals=True)
            self._add([model.label(name)] if item.values else [], Sense(LABEL, name), plurals=True)
            if isinstance(item, Filter) and item.of_numbers:
                self._add([*item.synonyms, singular(model.label(name))], Sense(LABEL, name), plurals=True)
            for side in (WITHIN, OUTSIDE) if isinstance(item, Filter) and item.of_times else ():
                self._add(item.value_synonyms.get(side, ()), Sense(side, name))
        if routes and routes.nearest:
            self._add(model.items[routes.nearest].synonyms, Sense(VALUE, routes.nearest))
        for goal, texts in questions.hints.items():
            self._add(texts, Sense(HINT, questions.goal, goal), plurals=True)
        for name, texts in questions.markers.items():
            self._add(texts, Sense(MARKER, name))
        markers = {name: sense for name, senses in self._senses.items() for sense in senses if sense.kind == MARKER}
        for phrase, senses in self._senses.items():
            # "Get from" names a goal, and still marks what follows.
            senses += [markers[phrase[-1:]]] if phrase[1:] and phrase[-1:] in markers else []
        self._add(questions.harmless, Sense(HARMLESS), plurals=True)
        patterns = read_patterns("questions")
        timed = any(isinstance(item, Filter) and item.of_times for item in model.items.values())
        rules = [rule for rule in patterns if not rule.startswith(CLOSING_RULES if timed else (CLOSING_RULES, "time_"))]
        for tag, words in (pair for rule in rules for pair in tagged_phrases(rule, patterns)):
            kind, _, value = tag.partition(":")
            self._add([" ".join(words)], Sense(kind, value=value), plurals=kind == HARMLESS)
        for phrase, senses in self._senses.items():
            if senses[1:] and Sense(STRANGE) in senses:
                senses.remove(Sense(STRANGE))
            # "How far" names a goal, and still opens an open question.
            senses += [s for s in self._senses.get(phrase[:1], ()) if s.kind in _FORM_OF_FIRST_WORD and s not in senses]
        self._numerals = {word: tag.partition(":")[2] for word, tag in english().tag_of.items() if "numeral:" in tag}
        if any(isinstance(item, Filter) and (item.of_numbers or item.of_times) for item in model.items.values()):
            self._sayable |= {(word,): Sense(NUMBER) for word in self._numerals}
        self._longest = max(map(len, self._senses))
        self._words = {word for name in self._senses for word in name} | self._numerals.keys()
        self._speller = Speller(self._words)

    def _add(self, texts: Iterable[str], sense: Sense, plurals: bool = False) -> None:
        for text in texts:
            name = tuple(word for word in tokenize(text, apostrophes=True) if word not in PUNCTUATION)
            name = name[1:] if name[1:] and text.casefold().split()[0] in word_class("article") else name
            forms = [name] if name else []
            if name and plurals and (many := plural(name[-1])):
                forms.append((*name[:-1], many))
            if name and sense.kind == VALUE and plurals and name[-1].isalpha() and not name[-1].endswith("s"):
                forms.append((*name[:-1], f"{name[-1]}'s"))
            for form in forms:
                self._sayable.setdefault(spoken(form), sense)
                for written in (form, spoken(form)):
                    senses = self._senses.setdefault(tuple(word.replace("'", "") for word in written), [])
                    senses += [sense] * (sense not in senses)

    def scan(self, text: str, repair: bool) -> list[Heard]:
        """The longest phrase at each point."""
        given = [word for word in tokenize(text) if word not in PUNCTUATION]
        mended = [self._speller.repair(w) if repair and w not in self._words and w.isalpha() else None for w in given]
        words = [found[0] if found else word for word, found in zip(given, mended, strict=True)]
        heard, start, numbers = [], 0, self._numbers(words)
        while start < len(words):
            ends = range(min(len(words), start + self._longest), start, -1)
            end = next((end for end in ends if tuple(words[start:end]) in self._senses), start + 1)
            senses = self._senses.get(tuple(words[start:end]), [Sense(STRANGE)])
            if start in numbers and numbers[start][0] >= end:
                end, number = numbers[start]
                senses = [*self._senses.get(tuple(words[start:end]), ()), Sense(NUMBER, value=number)]
            guessed = any(found and not found[1] for found in mended[start:end])
            if guessed and not any(sense.kind in (VALUE, HINT, "day") for sense in senses):
                senses, guessed = [Sense(STRANGE)], False
            heard.append(Heard(" ".join(given[start:end]), senses, guessed))
            start = end
        return heard

    def _numbers(self, words: list[str]) -> dict[int, tuple[int, str]]:
        """By where each number starts, where it ends and its digits. Digits stay as typed, since 6.30 may be a time."""
        spelt = [
            Phrase("numeral" if w in self._numerals else "", self._numerals.get(w), n, n + 1)
            for n, w in enumerate(words)
        ]
        joined = (phrase for phrase in join_numbers(spelt, words) if phrase.kind == NUMBER)
        typed = {at: (at + 1, word) for at, word in enumerate(words) if word[0] in "0123456789"}
        return typed | {phrase.start: (phrase.end, str(phrase.value.value)) for phrase in joined}

    def widened(self, grammar: Grammar) -> Grammar:
        """A turn's grammar that also takes any row of these phrases."""
        if grammar not in self._grammars:
            by_tag: dict[str, list[Node]] = {}
            for name, sense in self._sayable.items():
                by_tag.setdefault(sense.kind, []).extend([Words(name)] if name else [])
            own = {
                _ROOT: choice([Reference(grammar.root), repeat(Reference(_PHRASE), 1, None)]),
                _PHRASE: choice(Tagged(choice(names), tag) for tag, names in by_tag.items()),
            }
            self._grammars[grammar] = Grammar(grammar.name, _ROOT, {**grammar.rules, **own})
        return self._grammars[grammar]
