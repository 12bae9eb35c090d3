"""Task plans: their model, conditions, decisions and enactment."""
