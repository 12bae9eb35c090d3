"""Reads what a reply in a family history says of the speaker, or of the family as a whole."""

from ontovox.language.members.subject.reader import SubjectReader

__all__ = ["SubjectReader"]
