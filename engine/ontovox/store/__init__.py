"""Dialogues, patients, readings and alerts, in SQLite or PostgreSQL."""

from ontovox.store.database import Store, default_url

__all__ = ["Store", "default_url"]
