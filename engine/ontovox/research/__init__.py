"""Measures, trials and studies of dialogues. Import the module that you need."""
