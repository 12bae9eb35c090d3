"""Takes a reply's cues through the stages of reading, for the yes/no items that have a `cues` grammar.

"The tap still drips, though we changed the washer" names no one concept, and comes at any question.
A cue cuts across the phrases of the ordinary reading and may hold a denial of its own, so a reply that has one is
parsed a second time, by the same parser. Other replies are only searched.
"""

from ontovox.language.bind.cues import CueBinder
from ontovox.language.chunks.cues import with_cues
from ontovox.language.lexicon.cues import read_cues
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

    def add_to(self, reading: Reading, words: list[str], expectation: Expectation) -> list[range]:
        """Gives the positions of the words that were heard as cues."""
        utterance = self._parse(words) if self._patterns else None
        return self._binder.bind(utterance, expectation, reading) if utterance else []

    def _parse(self, words: list[str]) -> Utterance | None:
        """None if there is no cue."""
        vocabulary = self._vocabulary
        cues = [Sense(tag, name, span) for name, own in self._patterns.items() for tag, span in own.find(words)]
        if not cues:
            return None
        return parse(with_cues(words, cues, vocabulary.matcher, vocabulary.speller.repair), words, vocabulary, False)
