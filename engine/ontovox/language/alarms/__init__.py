"""Listening for emergencies, which errs towards hearing one, where reading errs towards recording nothing."""
