"""Reads an answer to a choice or a rating: by an option's own words, by its place, or by where it lies on a scale."""
