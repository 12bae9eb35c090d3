"""Words of a reply that may be a detail of some finding, before it is known of which."""

from typing import NamedTuple

from ontovox.meaning import Facts

SAME = ""
"""The value of "on the same side", which is another finding's."""
OPPOSITE = "*"
"""That of "on the other side"."""


class Descriptor(NamedTuple):
    span: range
    """The positions of its phrases."""
    values: Facts
    """What it would be for each detail that could take it. They are None for a detail's name."""
    is_number: bool = False
    is_bare: bool = False
    """Whether it is a number with neither a unit nor a name."""
    is_denied: bool = False
    lacks_unit: bool = False
    is_vague: bool = False
    """ "A few weeks"."""
    is_count: bool = False
    """Whether it says how many there are of its finding."""

    @property
    def is_name(self) -> bool:
        return None in self.values.values()
