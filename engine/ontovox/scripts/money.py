"""Sums of money as they are written in cells: `£500`, `-$1,200.50`, `12,50 EUR`."""

import re
import unicodedata

from ontovox.errors import OntovoxError
from ontovox.plan.units import CURRENCY_NAMED, currency_of

_MARK = re.compile(rf" ?(?<![^\W\d])({'|'.join(map(re.escape, CURRENCY_NAMED))})(?![^\W\d]) ?")


def is_currency_sign(text: str) -> bool:
    return len(text) == 1 and unicodedata.category(text) == "Sc"


def without_currency(text: str, unit: str) -> str:
    """Lower-case text without the signs and names of the unit's currency. Another currency is an error."""
    if not (own := currency_of(unit)):
        return text

    def dropped(mark: re.Match[str]) -> str:
        if CURRENCY_NAMED[mark[1]] != own:
            raise OntovoxError(f"{text[:80]!r} is in {CURRENCY_NAMED[mark[1]]}, not {own}; money is never converted")
        # Without its sign, 5£50 would be 550.
        between_figures = text[: mark.start()][-1:].isdigit() and text[mark.end() :][:1].isdigit()
        return mark[0] if between_figures else ""

    return _MARK.sub(dropped, text)
