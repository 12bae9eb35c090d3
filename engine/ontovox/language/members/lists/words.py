"""The phrases of a reply about a collection of things, each as what it means for that collection."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ontovox.grammar.automaton import Automaton
from ontovox.grammar.matcher import Matcher, tagged_phrases
from ontovox.grammar.tree import VOID, Grammar
from ontovox.language.chunks.quantities import read_quantities
from ontovox.language.lexicon.english import Name, read_patterns
from ontovox.language.lexicon.matching import Match, match_words
from ontovox.language.lexicon.names import inflections, name_of
from ontovox.language.lexicon.spelling import singular
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.members.entries import Entries
from ontovox.language.members.lists.numbers import LABEL, STRAY
from ontovox.language.syntax.scan import HEADS
from ontovox.language.utterance import NUMBER, Phrase
from ontovox.linking import DomainModel
from ontovox.plan.items import Item

KIND, DETAIL = "kind", "detail"
"""A member's kind; a yes/no or choice of a member."""
_OWN, _GENERAL = 0.89, 0.96
_NO_SENTENCE = Grammar("lists", "nothing", {"nothing": VOID})
_matchers: WeakKeyDictionary[Item, tuple[Matcher, Automaton]] = WeakKeyDictionary()


def heard(model: DomainModel, vocabulary: Vocabulary, item: Item, asked: Item | None, words: list[str]) -> Match:
    if item not in _matchers:
        matcher = Matcher(vocabulary.matcher)
        patterns = read_patterns("collections/lists")
        for rule in patterns:
            matcher.add(rule, tagged_phrases(rule, patterns), _GENERAL)
        matcher.add("names", _names(model, item), _GENERAL)
        matcher.add("values", _values(vocabulary, item), _OWN)
        _matchers[item] = matcher, Automaton(_NO_SENTENCE, matcher.phrase_rules)
    matcher, sentences = _matchers[item]
    match = match_words(matcher, words, sentences, vocabulary.speller.repair)
    assert match
    numbers = [part for part in item.walk() if part.is_numeric]
    match = read_quantities(match, vocabulary.hints([asked] if asked and asked.is_numeric else numbers, numbers))
    phrases: list[Phrase] = []
    for phrase in match.phrases:
        if phrase.kind == "years_old" and phrases and phrases[-1].kind == NUMBER:
            phrase = phrases[-1]._replace(value=phrases.pop().value._replace(unit="year"), end=phrase.end)
        phrases.append(phrase)
    return match._replace(phrases=phrases)


def _names(model: DomainModel, item: Item) -> Iterator[tuple[str, Name]]:
    for part in item.walk():
        names = (name_of(text) for text in (model.label(part.path), part.name.replace("_", " "), *part.synonyms))
        for name in filter(None, names) if part.members or part.is_numeric or part.is_choice else ():
            yield from (
                (f"{LABEL}:{part.path}", form) for form in (*inflections(name), (*name[:-1], singular(name[-1])))
            )


def _values(vocabulary: Vocabulary, item: Item) -> Iterator[tuple[str, Name]]:
    for part in item.walk():
        rule = vocabulary.item_rules[part.path]
        for name in filter(vocabulary.rules.__contains__, (f"{rule}_written", f"{rule}_unit", rule * part.is_choice)):
            for tag, form in tagged_phrases(name, vocabulary.rules):
                # A value that is also a word of structure, such as "other", is not listed as written.
                if part.is_numeric or f"{rule}_written" in vocabulary.rules:
                    yield tag, form
                if name.endswith("_written") and len(form[-1]) > 1:
                    yield tag, (*form[:-1], form[-1] + "s")


def for_list(phrase: Phrase, entries: Entries, vocabulary: Vocabulary) -> Phrase:
    """A kind's value is the `Told` of its choice, which is None for "two parcels"."""
    told = None
    if phrase.kind == LABEL:
        if phrase.value == entries.item.path:
            return phrase._replace(kind=KIND, value=entries.something)
        owner, _, name = phrase.value.rpartition(".")
        is_own = owner == entries.item.path and not entries.item.members[name].members
        return phrase._replace(value=name) if is_own else phrase._replace(kind=STRAY)
    if phrase.kind == "value" and not (told := entries.listed_value(phrase)):
        return phrase._replace(kind=STRAY) if "." in phrase.value else phrase
    if phrase.kind in (*HEADS, "quality"):
        concepts = vocabulary.concepts_of(phrase)
        told = next(filter(None, (entries.detail(concept) or entries.thing(concept) for concept in concepts)), None)
    elif phrase.kind == "place":
        told = entries.thing_in(vocabulary.concepts[phrase.value])
    if told is None:
        return phrase
    return phrase._replace(
        kind=KIND if told.is_thing else DETAIL, value=told._replace(bare=told.bare or phrase.kind == "akin")
    )
