"""Understands typed and spoken replies for one domain."""

from collections.abc import Sequence

from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language.interpreter import Interpreter
from ontovox.language.nbest import Hypothesis, choose
from ontovox.language.turn_grammar import TurnGrammars
from ontovox.language.vocabulary import Vocabulary
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Reading

__all__ = ["Hypothesis", "Listener"]


class Listener:
    def __init__(self, model: DomainModel) -> None:
        self._model = model
        self.vocabulary = Vocabulary(model)
        self._grammars = TurnGrammars(model, self.vocabulary)

    def grammar(self, expectation: Expectation) -> Grammar:
        return self._grammars[expectation][0]

    def read(self, text: str, expectation: Expectation, strict: bool = False) -> Reading:
        vocabulary = self.vocabulary
        words = tokenize(text)
        repair = None if strict else vocabulary.speller.repair
        match = vocabulary.matcher.match(words, self._grammars[expectation][1], repair) if words else None
        reading = Interpreter(self._model, vocabulary, expectation, match).interpret() if match else Reading()
        reading.text, reading.silent = text, not text.strip()
        return reading

    def hear(self, hypotheses: Sequence[Hypothesis], expectation: Expectation, strict: bool = False) -> Reading:
        asked = set(expectation.items)

        def expected(reading: Reading) -> bool:
            touched = (item for c in reading.claims for item in self._model.items_touched(c.about, c.value))
            return bool(reading.answer) or not asked.isdisjoint(touched)

        reading = choose(hypotheses, lambda text: self.read(text, expectation, strict), expected)
        reading.spoken = True
        return reading
