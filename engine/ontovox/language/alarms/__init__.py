"""Listening for emergencies, which errs towards hearing one, where reading errs towards recording nothing.

That is why it has its own clauses and denial. The parser lets a denial run on over words that it does not know, and
knows none of an alarm's own phrases, such as "not breathing". With its denial, more emergencies were missed and more
false alarms raised. Listening also needs no question, so it works before sign-in and with any reader.
"""
