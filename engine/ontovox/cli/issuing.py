"""A generated PIN is shown once, so one that could not be shown must not stay in force."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.exc import DBAPIError

from ontovox.errors import OntovoxError
from ontovox.store import Store
from ontovox.store.schema import patients

Patient = dict[str, Any]


def change_and_show(store: Store, id: str, change: Callable[[], Patient], show: Callable[[Patient], None]) -> None:
    own_row = patients.c.id == id
    with store.engine.connect() as connection:
        before = connection.execute(select(patients).where(own_row)).mappings().first() if id.isprintable() else None
    patient = change()
    try:
        show(patient)
    except BaseException as error:
        if "pin" not in patient:
            raise
        unshown = f"the new PIN could not be shown ({str(error) or 'interrupted'})"
        undoing = update(patients).where(own_row).values(**before) if before else delete(patients).where(own_row)
        try:
            with store.writing() as connection:
                connection.execute(undoing)
        except DBAPIError:
            raise OntovoxError(f"{unshown} or taken back; run: ontovox clinic reset-pin {id}") from error
        raise OntovoxError(f"{unshown}, so patient {id} was not {'changed' if before else 'enrolled'}") from error
