"""General English: the phrase patterns in `grammars/`, which every domain shares."""

from functools import cache

from ontovox.files import BUNDLED
from ontovox.grammar.jsgf_reader import read_jsgf
from ontovox.grammar.matcher import Matcher, is_phrase_rule, tagged_phrases
from ontovox.grammar.tree import Node

Name = tuple[str, ...]

_EQUIVALENTS = ("same_as", "more_same_as")


@cache
def read_patterns(folder: str) -> dict[str, Node]:
    paths = sorted((BUNDLED / "grammars" / folder).glob("*.jsgf"))
    return {name: rule for path in paths for name, rule in read_jsgf(path).items()}


@cache
def phrase_class(tag: str) -> list[Name]:
    return [words for own, words in _classified() if own == tag]


@cache
def _classified() -> list[tuple[str, Name]]:
    patterns = read_patterns("classes")
    return [pair for rule in patterns for pair in tagged_phrases(rule, patterns)]


@cache
def word_class(*tags: str) -> frozenset[str]:
    """The words of some classes in `grammars/classes`, with and without their apostrophes."""
    words = [word for tag in tags for (word,) in phrase_class(tag)]
    return frozenset(words + [word.replace("'", "") for word in words])


@cache
def classes_by_word() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for tag, words in _classified():
        for word in {words[0], words[0].replace("'", "")} if len(words) == 1 else ():
            found[word] = found.get(word, frozenset()) | {tag}
    return found


def classes_under(kind: str) -> dict[str, list[str]]:
    """The words of each class that is tagged `kind:name`, by name."""
    classes: dict[str, list[str]] = {}
    for tag, words in _classified():
        if tag.startswith(f"{kind}:"):
            classes.setdefault(tag.partition(":")[2], []).append(words[0].replace("'", ""))
    return classes


@cache
def phrase_classes(kind: str) -> dict[Name, str]:
    """The name of the class of each phrase that is tagged `kind:name`."""
    return {words: tag.partition(":")[2] for tag, words in _classified() if tag.startswith(f"{kind}:")}


@cache
def class_of(kind: str) -> dict[str, str]:
    return {word: name for name, words in classes_under(kind).items() for word in words}


class English:
    def __init__(self) -> None:
        self.rules = read_patterns("")
        self.matcher = Matcher()
        self._tagged: dict[str, list[tuple[str, Name]]] = {}
        self.tag_of: dict[str, str] = {}
        """The tag of each word that is a phrase by itself."""
        for rule in (name for name, node in self.rules.items() if is_phrase_rule(node) and name not in _EQUIVALENTS):
            self.matcher.add(rule, self.tagged(rule))
            for tag, words in self.tagged(rule):
                if len(words) == 1:
                    self.tag_of.setdefault(words[0].replace("'", ""), tag)
        self.number_words = {word for word, tag in self.tag_of.items() if tag.startswith(("numeral", "unit"))}
        self._numerals = {int(tag[8:]): word for word, tag in reversed(self.tag_of.items()) if "numeral:" in tag}

    def kind_of(self, word: str) -> str:
        return self.tag_of.get(word, "").partition(":")[0]

    def same_as(self, word: str, spoken: bool) -> list[Name]:
        return [words for tag, words in self.tagged(_EQUIVALENTS[not spoken]) if tag == word]

    def spell(self, digits: str) -> Name:
        """A numeral in words: whole below a hundred, and otherwise digit by digit."""
        if len(digits) > 2:
            return tuple(self._numerals[int(digit)] for digit in digits)
        number = int(digits)
        if number in self._numerals:
            return (self._numerals[number],)
        return self._numerals[number - number % 10], self._numerals[number % 10]

    def tagged(self, rule: str) -> list[tuple[str, Name]]:
        if rule not in self._tagged:
            self._tagged[rule] = tagged_phrases(rule, self.rules)
        return self._tagged[rule]


@cache
def english() -> English:
    return English()
