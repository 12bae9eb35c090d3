"""Takes a reply's cues through the stages of reading, for the yes/no items that have a `cues` grammar.

"The tap still drips, though we changed the washer" names no one concept, and comes at any question.
"""

from ontovox.grammar.tokens import tokenize
from ontovox.language.bind.cues import CueBinder
from ontovox.language.chunks.cues import with_cues
from ontovox.language.lexicon.cues import is_small, read_cues
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.syntax import parse
from ontovox.language.utterance import Sense, Utterance
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Reading


class CueReader:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._patterns = {name: read_cues(item.cues) for name, item in model.items.items() if item.cues}
        self._binder = CueBinder(model, vocabulary, {name: own.parts for name, own in self._patterns.items()})

    def add_to(self, reading: Reading, words: list[str], expectation: Expectation) -> None:
        if self._patterns and (utterance := self._parse(words)):
            self._binder.bind(utterance, expectation, reading)

    def not_heard(self, parts: list[str], text: str) -> list[str]:
        """Those parts of a reply that have more in them than its cues and small words."""
        words = tokenize(text) if parts and self._patterns else []
        heard = self._binder.heard(utterance).values() if (utterance := self._parse(words)) else ()
        used = {words[at] for each in heard for span in each.spans for at in span}
        if not used:
            return parts
        return [part for part in parts if any(word not in used and not is_small(word) for word in tokenize(part))]

    def _parse(self, words: list[str]) -> Utterance | None:
        """None if there is no cue."""
        vocabulary = self._vocabulary
        cues = [Sense(tag, name, span) for name, own in self._patterns.items() for tag, span in own.find(words)]
        if not cues:
            return None
        return parse(with_cues(words, cues, vocabulary.matcher, vocabulary.speller.repair), words, vocabulary, False)
