"""Dialogues over HTTP. Needs the `server` extra."""
