"""One turn's grammar, for a speech recogniser or a language model."""

from collections.abc import Callable, Iterable

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.flattening import flattened
from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.grammar.weights import weighted
from ontovox.grammar.writers import FORMATS, write_grammar
from ontovox.language.reader import check_breadth
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation
from ontovox.readers.json_schema import FORMAT, write_schema


def with_weights(grammar: Grammar, corpus: Iterable[str] | None) -> Grammar:
    """Weighted by some replies, if there are any. Case and punctuation do not count."""
    if corpus is None:
        return grammar
    return weighted(grammar, ([w for w in tokenize(text, apostrophes=True) if w[0].isalnum()] for text in corpus))


def turn_grammar(
    format: str, model: DomainModel, expectation: Expectation, breadth: str, tree: Callable[[str], Grammar]
) -> str:
    check_breadth(breadth)
    if format == FORMAT:
        return write_schema(model, expectation)
    if format not in FORMATS:
        raise OntovoxError(unknown("grammar format", format, [*FORMATS, FORMAT]))
    grammar = tree(breadth)
    return write_grammar(flattened(grammar) if breadth == "full" and format.startswith("jsgf") else grammar, format)
