"""Binds what a reply says of the members of a collection: a family, the subject's own list, or a list of things.

For any collection, `predications` pairs the nominals of each clause with what is said of them, `slots` makes values of
that, and `binder` accounts for every word. Then it depends on what the members are.

- `family`: `topics` follows who is meant and `kinship` who they are. `conditions` reads all that is said of them, with
  the `wordings` that are plain, written as `frames`, and `matters` sets apart what is about something else.
  `history` gives the rest to them or to the `speaker`, and `entries` groups it. `record` compares that with what is
  stored, `closing` settles the yes or no, and `inherited` takes findings that hold of the whole family.
  `lives` reads anybody's age, death and twin, and `others` keeps those who have had nothing.
- `things`: `reference` finds which are meant, and `details` reads what is said of them.
"""
