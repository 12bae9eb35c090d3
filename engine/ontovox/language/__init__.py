"""From a reply's words to its meaning."""

from ontovox.language.reader import PatternReader
from ontovox.meaning import Hypothesis

__all__ = ["Hypothesis", "PatternReader"]
