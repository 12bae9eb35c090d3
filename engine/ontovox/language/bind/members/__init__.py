"""Binds what a reply says of the members of a collection: a family, the subject's own list, or a list of things.

`predications` pairs the nominals of each clause with the `slots` that are said of them, whatever the collection.
`kinship` and `reference` find whom or what a nominal means. `family` and `things` hold what differs between the two.
"""
