"""Reads replies about a collection: who or what its members are, and what is said of each."""

from ontovox.language.members.read_back import may_be_of_family
from ontovox.language.members.reader import MemberReader

__all__ = ["MemberReader", "may_be_of_family"]
