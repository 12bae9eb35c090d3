"""Prepares the phrases of a reply about a family: numbers and the names of people are each made one."""

from ontovox.language.chunks.nominals import PeopleFinder
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.phrases import nearest, phrase_at
from ontovox.language.utterance import SKIPPED, Phrase
from ontovox.linking import DomainModel
from ontovox.plan.items import Item
from ontovox.plan.members import SEX

SEXED = "sexed"
_DESCRIBED = frozenset({"kin", "adjective", "lineage", "half", "great", "finding"})
_BEFORE_SEX = frozenset({"a", "filler", "not", "hedge"})


def names_a_member(model: DomainModel, phrase: Phrase) -> bool:
    """Whether a phrase brings up a collection's member. "Female" by itself does not bring up a relative."""
    if phrase.kind != "value":
        return phrase.kind == "kin"
    collection, _, part = phrase.value.partition("=")[0].partition(".")
    return bool(part) and not (part == SEX and collection in model.relatives)


def family_phrases(
    model: DomainModel, vocabulary: Vocabulary, family: Item, match: Match, marked: list[str], asks_sex: bool = False
) -> list[Phrase]:
    phrases = match.phrases
    if sexes := vocabulary.values.get(f"{family.name}.{SEX}"):
        phrases = [
            _sex_word(phrases, at, match.words[phrase.start], sex, asks_sex)
            if phrase.kind in ("value", "kin") and (sex := sexes.get(tuple(match.words[phrase.start : phrase.end])))
            else phrase
            for at, phrase in enumerate(phrases)
        ]
    return PeopleFinder(model.relatives[family.name], vocabulary, phrases, marked).joined()


def _sex_word(phrases: list[Phrase], at: int, word: str, sex: str, is_asked: bool) -> Phrase:
    """ "A male cousin", "my cousin is a man", or an answer. Elsewhere the word has its everyday meaning."""
    phrase, before = phrases[at], nearest(phrases, at, -1, _BEFORE_SEX)
    if word == sex and phrase_at(phrases, at + 1).kind in _DESCRIBED:
        return phrase._replace(kind="adjective", value=sex)
    is_said = phrase.kind == "value" and (before.kind == "who_is" or before[:2] in (("verb", "be"), ("verb", "was")))
    if is_said or (is_asked and before.kind != "owner"):
        return phrase._replace(kind=SEXED, value=sex)
    if phrase.kind == "kin":
        return phrase
    return phrase._replace(
        kind="adjective" if word == sex else english().kind_of(word) or SKIPPED, value=sex * (word == sex)
    )
