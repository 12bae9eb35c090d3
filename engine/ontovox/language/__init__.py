"""From a reply's words to its meaning."""

from ontovox.language.reader import Listener
from ontovox.meaning import Hypothesis

__all__ = ["Hypothesis", "Listener"]
