"""The word lists in `grammars/collections/subject`."""

from functools import cache

from ontovox.grammar.matcher import tagged_phrases
from ontovox.language.lexicon.english import read_patterns


@cache
def _classified() -> list[tuple[str, str]]:
    patterns = read_patterns("collections/subject")
    return [(tag, word.replace("'", "")) for rule in patterns for tag, (word,) in tagged_phrases(rule, patterns)]


@cache
def words_for(tag: str) -> frozenset[str]:
    return frozenset(word for own, word in _classified() if own == tag)


@cache
def third_person() -> dict[str, str]:
    return {word: tag[3:].replace("_", " ") for tag, word in _classified() if tag.startswith("as:")}
