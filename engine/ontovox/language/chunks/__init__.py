"""Runs of phrases that mean one thing: quantities, dates, digits and the names of people."""
