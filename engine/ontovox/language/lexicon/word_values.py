"""The values that the grammars' tags give to words, as `half {part:0.5}` does."""

from functools import cache

from ontovox.language.lexicon.english import english, rule_phrases


@cache
def word_values(rule: str) -> dict[str, str]:
    """By phrase, for a rule of general English or of `grammars/classes`."""
    tagged = rule_phrases("" if rule in english().rules else "classes", rule)
    return {" ".join(words): tag.partition(":")[2] for tag, words in tagged}


def unit_of(word: str) -> str:
    return word_values("more_units").get(word, "")
