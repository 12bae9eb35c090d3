"""Dialogue scripts, which are both demos and tests."""
