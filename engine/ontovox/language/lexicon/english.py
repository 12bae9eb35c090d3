"""General English: the phrase patterns in `grammars/`, which every domain shares."""

from collections.abc import Iterator
from functools import cache

from ontovox.files import BUNDLED
from ontovox.grammar.jsgf_reader import read_jsgf
from ontovox.grammar.matcher import Matcher, is_phrase_rule, tagged_phrases
from ontovox.grammar.number_words import digit_words, number_words
from ontovox.grammar.tokens import PUNCTUATION
from ontovox.grammar.tree import Node

Name = tuple[str, ...]

_EQUIVALENTS = ("same_as", "more_same_as")
_AUXILIARIES = ("do", "does", "did", "is", "was", "were", "has", "have", "had", "could", "would")
_IN_FULL: dict[str, Name] = {f"{verb}n't": (verb, "not") for verb in _AUXILIARIES}
_IN_FULL |= {"can't": ("cannot",), "i'm": ("i", "am"), "that's": ("that", "is"), "what's": ("what", "is")}
_SPELT_OUT_COST = 1.01
"""A phrase that is listed in full keeps its own meaning."""


@cache
def read_patterns(folder: str) -> dict[str, Node]:
    paths = sorted((BUNDLED / "grammars" / folder).glob("*.jsgf"))
    return {name: rule for path in paths for name, rule in read_jsgf(path).items()}


@cache
def phrase_rules(folder: str) -> list[str]:
    """The rules of a folder that list tagged phrases, and not shapes of sentences or other words for a value."""
    return [name for name, rule in read_patterns(folder).items() if is_phrase_rule(rule) and name not in _EQUIVALENTS]


@cache
def rule_phrases(folder: str, rule: str) -> list[tuple[str, Name]]:
    return tagged_phrases(rule, read_patterns(folder))


@cache
def folder_phrases(folder: str) -> list[tuple[str, Name]]:
    return [pair for rule in phrase_rules(folder) for pair in rule_phrases(folder, rule)]


def without_apostrophes(name: Name) -> Name:
    return tuple(word.replace("'", "") for word in name)


@cache
def phrase_class(tag: str) -> list[Name]:
    return [words for own, words in folder_phrases("classes") if own == tag]


@cache
def word_class(*tags: str) -> frozenset[str]:
    """The words of some classes in `grammars/classes`, with and without their apostrophes."""
    words = [word for tag in tags for (word,) in phrase_class(tag)]
    return frozenset(words + [word.replace("'", "") for word in words])


@cache
def classes_by_word() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for tag, words in folder_phrases("classes"):
        for word in {words[0], words[0].replace("'", "")} if len(words) == 1 else ():
            found[word] = found.get(word, frozenset()) | {tag}
    return found


def classes_under(kind: str) -> dict[str, list[str]]:
    """The words of each class that is tagged `kind:name`, by name."""
    classes: dict[str, list[str]] = {}
    for tag, words in folder_phrases("classes"):
        if tag.startswith(f"{kind}:"):
            classes.setdefault(tag.partition(":")[2], []).append(words[0].replace("'", ""))
    return classes


@cache
def phrase_classes(kind: str) -> dict[Name, str]:
    """The name of the class of each phrase that is tagged `kind:name`."""
    listed = folder_phrases("classes")
    return {words: tag.partition(":")[2] for tag, words in listed if tag.startswith(f"{kind}:")}


@cache
def class_of(kind: str) -> dict[str, str]:
    return {word: name for name, words in classes_under(kind).items() for word in words}


def _spelt_out(tagged: list[tuple[str, Name]]) -> Iterator[tuple[str, Name]]:
    """Recognisers write "I do not know what that means" for "I don't", so a phrase has both forms."""
    for tag, words in tagged:
        if len(words) > 1 and not _IN_FULL.keys().isdisjoint(words):
            yield tag, tuple(part for word in words for part in _IN_FULL.get(word, (word,)))


class English:
    def __init__(self) -> None:
        self.rules = read_patterns("")
        self.matcher = Matcher()
        self.tag_of: dict[str, str] = {}
        """The tag of each word that is a phrase by itself."""
        for rule in phrase_rules(""):
            self.matcher.add(rule, self.tagged(rule))
            self.matcher.add(rule, _spelt_out(self.tagged(rule)), _SPELT_OUT_COST)
            for tag, words in self.tagged(rule):
                if len(words) == 1:
                    self.tag_of.setdefault(words[0].replace("'", ""), tag)
        self.number_words = {word for word, tag in self.tag_of.items() if tag.startswith(("numeral", "unit"))}
        tags = ((word, *tag.partition(":")) for word, tag in self.tag_of.items())
        self.numerals = {word: int(value) for word, kind, _, value in tags if kind == "numeral"}

    def kind_of(self, word: str) -> str:
        return self.tag_of.get(word, "").partition(":")[0]

    def kind_or_mark(self, token: str) -> str:
        return PUNCTUATION.get(token) or self.kind_of(token)

    def same_as(self, word: str, spoken: bool) -> list[Name]:
        return [words for tag, words in self.tagged(_EQUIVALENTS[not spoken]) if tag == word]

    def spell(self, digits: str) -> Name:
        """A numeral in words: whole below a hundred, and otherwise digit by digit."""
        return tuple((digit_words(digits) if len(digits) > 2 else number_words(int(digits))).split())

    def tagged(self, rule: str) -> list[tuple[str, Name]]:
        return rule_phrases("", rule)


@cache
def english() -> English:
    return English()
