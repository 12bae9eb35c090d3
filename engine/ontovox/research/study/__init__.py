"""The tolerance study: what more freedom for the user costs in recognition."""
