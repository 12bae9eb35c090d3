"""Takes a reply about a plan's own items through the stages of reading that follow the match."""

from ontovox.language.bind.items import ItemBinder
from ontovox.language.bind.statement import Context
from ontovox.language.chunks.forms import with_form_breaks
from ontovox.language.doubts import Doubt
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.question_layer import QuestionLayer
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.syntax import parse
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Reading

LENIENT_CONFIDENCE = 0.95
SKIPPING_CONFIDENCE = 0.85


def read_items(model: DomainModel, vocabulary: Vocabulary, expectation: Expectation, match: Match) -> Reading:
    phrases, wordings = QuestionLayer(model, vocabulary, expectation, with_form_breaks(match)).laid()
    numeric = any(model.items[name].is_numeric for name in expectation.items)
    utterance = parse(phrases, match.words, vocabulary, numeric)
    context = Context(model, vocabulary, expectation, utterance)
    reading = ItemBinder(context, wordings, lambda phrase: " ".join(match.words[phrase.start : phrase.end])).bind()
    if not match.whole:
        skips = match.guessed or any(clause.doubt == Doubt.SKIPPED for clause in utterance.clauses)
        reading.confidence = SKIPPING_CONFIDENCE if skips else LENIENT_CONFIDENCE
    return reading
