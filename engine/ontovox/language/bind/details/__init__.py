"""Gives each side, size and the like to the finding that it describes: one in the reply, or else one in mind."""
