"""Simulated users who talk to the real dialogue manager through a channel that makes errors."""
