"""Experiments on N-best lists, grammar pruning and pronouns, after those done with PUNDIT."""
