"""Gives units to the numbers that the first schema stored without them."""

from collections.abc import Iterable

from sqlalchemy import func, select, update

from ontovox.linking import DomainModel
from ontovox.register.units import units_of
from ontovox.store.database import Store
from ontovox.store.schema import patients, readings


def label(store: Store, models: Iterable[DomainModel]) -> None:
    """They take the units of the first plan of their name to take calls, which is how they were read until then."""
    for model in (model for model in models if model.pin):
        domain, units = model.plan.name, units_of(model.items, model.items)
        with store.writing() as connection:
            unlabelled = readings.c.units.is_(None) & (readings.c.domain == domain)
            connection.execute(update(readings).where(unlabelled).values(units=units))
            for row in connection.execute(select(patients)).all():
                lacking = {name: units[name] for name in row.record if name in units and name not in row.units}
                if lacking and domain in row.domains:
                    unchanged = func.coalesce(patients.c.units, "{}") == row.units
                    labelled = update(patients).values(units=row.units | lacking)
                    connection.execute(labelled.where(patients.c.id == row.id, unchanged))
