"""Binds a question as a goal and its details, for a plan whose users ask and do not tell."""
