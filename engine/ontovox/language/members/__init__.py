"""Reads replies about a collection: who or what its members are, and what is said of each."""

from ontovox.language.members.hearing import names_a_member
from ontovox.language.members.read_back import may_be_of_family
from ontovox.language.members.reader import MemberReader
from ontovox.language.members.subject import SubjectReader

__all__ = ["MemberReader", "SubjectReader", "may_be_of_family", "names_a_member"]
