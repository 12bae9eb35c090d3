"""The layers of words for collections, in which some everyday words have a sharper meaning."""

from collections.abc import Iterable, Iterator

from ontovox.grammar.matcher import Matcher
from ontovox.language.lexicon.english import Name, english, phrase_rules, rule_phrases
from ontovox.language.lexicon.names import inflections, name_of
from ontovox.language.lexicon.spelling import Coined, plural, singular
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.linking import DomainModel
from ontovox.plan.items import Item

LISTS = "collections/lists"
ONLY_AS_SENTENCE = 9.0
"""A cost at which a phrase is never preferred to its words in a lenient reading."""
_OWN_VALUE, _FAMILY_WORD, _LIST_WORD, _ITEM_NAME = 0.89, 0.95, 0.96, 1.2


class Layers:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self._matchers: dict[str, Matcher] = {}
        lists = (model.items[name] for name in model.collections if name not in model.relatives)
        self._value_words = {item.name: {form[-1] for _, form in self._values(item)} for item in lists}

    def family_of(self, collection: str) -> str:
        """The family whose words serve for a collection, as they do for the subject's own list; else empty."""
        item = self._model.items[collection]
        name = item.mirrors.partition(".")[0] or item.rest_of or collection
        return name if name in self._model.relatives else ""

    def brings_up(self, collection: str, words: Iterable[str]) -> bool:
        """Whether a reply to some other question needs the layer. Anything may be said of a relative."""
        return bool(self.family_of(collection)) or not self._value_words[collection].isdisjoint(words)

    def __getitem__(self, collection: str) -> Matcher:
        name = self.family_of(collection) or collection
        if name not in self._matchers:
            is_family = name in self._model.relatives
            self._matchers[name] = self._for_family() if is_family else self._for_list(self._model.items[name])
        return self._matchers[name]

    def _for_family(self) -> Matcher:
        """The names of the plan's items give way to any other meaning, as "age" does in "at age 40"."""
        vocabulary, matcher = self._vocabulary, self._vocabulary.build_matcher(lambda rule: not _names_items(rule))
        lists = {f"item:{name}" for name in self._model.collections}
        for rule in filter(_names_items, vocabulary.rule_names):
            names = (pair for pair in vocabulary.tagged(rule) if pair[0] not in lists)
            matcher.add(rule, names, _ITEM_NAME)
        _add_patterns(matcher, "collections", _FAMILY_WORD)
        return matcher

    def _for_list(self, item: Item) -> Matcher:
        vocabulary, matcher = self._vocabulary, Matcher(self._vocabulary.matcher)
        _add_patterns(matcher, LISTS, _LIST_WORD)
        _add_patterns(matcher, "collections", ONLY_AS_SENTENCE)
        matcher.add("names", self._names(item), _LIST_WORD)
        matcher.add("values", self._values(item), _OWN_VALUE)
        matcher.add(f"{vocabulary.item_rules[item.path]}_plural", self.plural_kinds(item), ONLY_AS_SENTENCE)
        for part in item.walk():
            for suffix, cost in (("", ONLY_AS_SENTENCE), ("_unit", _OWN_VALUE)):
                if (rule := vocabulary.item_rules[part.path] + suffix) in vocabulary.rules:
                    matcher.add(rule, vocabulary.tagged(rule), cost)
        return matcher

    def list_phrases(self, item: Item) -> list[tuple[str, Name]]:
        """The names and values that a list's own layer adds."""
        return [*self._names(item), *self._values(item), *self.plural_kinds(item)]

    def _names(self, item: Item) -> Iterator[tuple[str, Name]]:
        for part in item.walk():
            labels = self._model.names_of(part) if part.members or part.is_numeric or part.is_choice else ()
            for name in filter(None, map(name_of, labels)):
                for form in (*inflections(name), (*name[:-1], Coined(singular(name[-1])))):
                    yield f"item:{part.path}", form

    def _values(self, item: Item) -> Iterator[tuple[str, Name]]:
        """A value that is also a word of structure, such as "other", has no written forms, and is left out."""
        for rule in (self._vocabulary.item_rules[part.path] for part in item.walk() if part.is_choice):
            if written := self._vocabulary.tagged(f"{rule}_written"):
                yield from (*self._vocabulary.tagged(rule), *written)
                yield from ((tag, (*form[:-1], Coined(form[-1] + "s"))) for tag, form in written if len(form[-1]) > 1)

    def plural_kinds(self, item: Item) -> list[tuple[str, Name]]:
        """Of the kinds that are listed. A concept's names have their plurals already."""
        keys = (self._vocabulary.item_rules[part.key.path] for part in item.walk() if part.key)
        names = [pair for rule in keys for pair in self._vocabulary.tagged(rule)]
        singulars = [(tag, name) for tag, name in names if not (name[-1].endswith("s") or english().kind_of(name[-1]))]
        return [(tag, (*name[:-1], plural(name[-1]) or Coined(name[-1] + "s"))) for tag, name in singulars]


def _names_items(rule: str) -> bool:
    return rule.endswith("_name") or rule == "written_item"


def _add_patterns(matcher: Matcher, folder: str, cost: float) -> None:
    for rule in phrase_rules(folder):
        matcher.add(rule, rule_phrases(folder, rule), cost)
