"""Grammar trees, and everything that is derived from one: matching, sampling, measuring and exporting."""
