"""The game-based dialogue manager. It deals in meanings, and never sees words."""
