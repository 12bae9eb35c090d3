"""Results in other people's formats. Each is made from the saved document alone, and a Questionnaire from a plan."""

from ontovox.interchange.document import Document, saved
from ontovox.interchange.formats import FORMATS, Exported, Format, export, export_with_notes, formats_for
from ontovox.interchange.questionnaire import questionnaire
from ontovox.interchange.reader import read_saved

__all__ = [
    "FORMATS",
    "Document",
    "Exported",
    "Format",
    "export",
    "export_with_notes",
    "formats_for",
    "questionnaire",
    "read_saved",
    "saved",
]
