"""The wide grammar of a turn, made from the phrases that the reader knows."""

from dataclasses import replace

from ontovox.grammar.tree import Grammar, Tagged, Words, choice
from ontovox.language.lexicon.english import english
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation


class FullGrammars:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self._built: dict[Grammar, Grammar] = {}

    def around(self, core: Grammar, expectation: Expectation) -> Grammar:
        if core not in self._built:
            rules = dict(core.rules)
            for rule in ("yes", "nope", "none", "unknown", "hedge", "control", "query", "rest", "a", "deny"):
                said = [
                    pair for pair in english().tagged(f"more_{rule}") if "".join(pair[1]).replace("'", "").isalpha()
                ]
                rules[rule] = choice([rules[rule], *(Tagged(Words(words), tag) for tag, words in said)])
            self._built[core] = replace(core, rules=rules)
        return self._built[core]
