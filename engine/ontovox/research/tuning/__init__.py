"""Finds the smallest grammar for each question that keeps its replies understood."""
