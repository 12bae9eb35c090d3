"""Writes a grammar as JSGF, SRGS XML, SRGS ABNF or a Sphinx automaton."""

from ontovox.errors import OntovoxError, unknown
from ontovox.grammar.fsg import FSG, write_fsg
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
"""Those that keep a grammar's rules, and can be read back."""
ALL_FORMATS = (*FORMATS, FSG)


def write_grammar(grammar: Grammar, format: str) -> str:
    """A generated grammar is pruned first. An author's keeps every rule, since tags may name them."""
    if format == FSG:
        return write_fsg(grammar.activated() if grammar.header else grammar.pruned())
    if format not in FORMATS:
        raise OntovoxError(unknown("grammar format", format, ALL_FORMATS))
    return FORMATS[format](grammar if grammar.header else grammar.pruned()).write()
