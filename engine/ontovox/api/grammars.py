"""One turn's grammar, for a speech recogniser or a language model."""

from collections.abc import Callable

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.tree import Grammar
from ontovox.grammar.writers import FORMATS, write_grammar
from ontovox.language.reader import check_breadth
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation
from ontovox.readers.json_schema import FORMAT, write_schema


def turn_grammar(
    format: str, model: DomainModel, expectation: Expectation, breadth: str, tree: Callable[[str], Grammar]
) -> str:
    check_breadth(breadth)
    if format == FORMAT:
        return write_schema(model, expectation)
    if format not in FORMATS:
        raise OntovoxError(unknown("grammar format", format, [*FORMATS, FORMAT]))
    return write_grammar(tree(breadth), format)
