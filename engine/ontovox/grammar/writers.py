"""Writes a grammar as JSGF, SRGS XML or SRGS ABNF."""

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.text_writers import AbnfWriter, JsgfWriter, PlainJsgfWriter
from ontovox.grammar.tree import Grammar
from ontovox.grammar.writing import Writer
from ontovox.grammar.xml_writer import XmlWriter

FORMATS: dict[str, type[Writer]] = {
    "jsgf": JsgfWriter,
    "jsgf-plain": PlainJsgfWriter,
    "srgs-xml": XmlWriter,
    "srgs-abnf": AbnfWriter,
}


def write_grammar(grammar: Grammar, format: str) -> str:
    """A generated grammar is pruned first. An author's keeps every rule, since tags may name them."""
    if format not in FORMATS:
        raise OntovoxError(unknown("grammar format", format, FORMATS))
    return FORMATS[format](grammar if grammar.header else grammar.pruned()).write()
