"""From a reply's words to its meaning."""

from ontovox.language.listener import Hypothesis, Listener

__all__ = ["Hypothesis", "Listener"]
