"""Binders tie a parsed reply to a plan's items. None of them sees a word."""
