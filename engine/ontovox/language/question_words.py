"""The phrases of which an enquiry line's questions are made, and the grammar that accepts them."""

from collections.abc import Iterable
from typing import NamedTuple

from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.grammar.tree import Grammar, Node, Reference, Tagged, Words, alternatives, choice, phrases, repeat
from ontovox.language.english import Name, read_patterns
from ontovox.language.names import spoken
from ontovox.language.spelling import Speller, plural
from ontovox.linking import DomainModel

VALUE, HINT, MARKER, LABEL, HARMLESS, STRANGE = "value", "hint", "marker", "label", "harmless", "strange"
_ROOT, _PHRASE = "enquiry_reply", "enquiry_phrase"


class Sense(NamedTuple):
    kind: str
    item: str = ""
    value: str = ""


class Heard(NamedTuple):
    words: str
    senses: list[Sense]
    guessed: bool = False

    def of(self, kind: str) -> list[Sense]:
        return [sense for sense in self.senses if sense.kind == kind]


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
        for option in (option for rule in patterns.values() for option in alternatives(rule)):
            assert isinstance(option, Tagged)
            kind, _, value = option.tag.partition(":")
            self._add(map(" ".join, phrases(option.body, patterns)), Sense(kind, value=value))
        self._longest = max(map(len, self._senses))
        self._words = {word for name in self._senses for word in name}
        self._speller = Speller(self._words)

    def _add(self, texts: Iterable[str], sense: Sense, plurals: bool = False) -> None:
        for text in texts:
            name = tuple(word for word in tokenize(text, apostrophes=True) if word not in PUNCTUATION)
            name = name[1:] if name[1:] and name[0] in ("the", "a", "an") else name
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
        heard, start = [], 0
        while start < len(words):
            ends = range(min(len(words), start + self._longest), start, -1)
            end = next((end for end in ends if tuple(words[start:end]) in self._senses), start + 1)
            senses = self._senses.get(tuple(words[start:end]), [Sense(STRANGE)])
            guessed = any(found and not found[1] for found in mended[start:end])
            if guessed and not any(sense.kind in (VALUE, HINT) for sense in senses):
                senses, guessed = [Sense(STRANGE)], False
            heard.append(Heard(" ".join(given[start:end]), senses, guessed))
            start = end
        return heard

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
