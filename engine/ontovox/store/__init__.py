"""Dialogues, patients, readings and alerts, in SQLite or PostgreSQL."""

from ontovox.store.database import Store

__all__ = ["Store"]
