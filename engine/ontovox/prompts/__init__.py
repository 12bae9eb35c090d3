"""Puts into words what `dialogue` has chosen to say."""
