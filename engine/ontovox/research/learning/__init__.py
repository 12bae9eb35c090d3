"""Learns a dialogue strategy from simulated users."""
