"""Reads replies about a collection whose members are things."""

from ontovox.language.members.lists.reader import ListReader

__all__ = ["ListReader"]
