"""The limits on a grammar that a user brings."""

MAX_MEGABYTES = 20
"""For a file together with those it refers to."""
MAX_FILES = 500
MAX_NESTING = 200
MAX_REPEAT = 10_000
MAX_NESTED_REPEAT = 100_000
"""For the product of the counts of repeats inside each other."""
MAX_ENTITY_CHARACTERS = 1_000_000
MAX_STEPS = 1_000_000
"""For matching one text, drawing one sample or measuring one grammar."""
