"""What one part of a reply asserts, before the parts are reconciled into claims."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontovox.language.utterance import Clause
from ontovox.meaning import Value


@dataclass(slots=True)
class Statement:
    about: str
    value: Value
    at: int
    clause: Clause
    doubt: str = ""
    answers: bool = False
    """Whether it is a bare answer to the question, and names nothing itself."""
    rivals: tuple[str, ...] = ()
    """The concepts that its words may mean, if they do not settle on one."""
    words: str = ""
    unit_unsaid: bool = False


def put_in_doubt(statements: Iterable[Statement], reason: str) -> None:
    for statement in statements:
        statement.doubt = statement.doubt or (reason if statement.value is not None else "")
