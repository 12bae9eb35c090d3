"""Reads replies about a collection: who or what its members are, and what is said of each."""

from ontovox.language.members.reader import MemberReader

__all__ = ["MemberReader"]
