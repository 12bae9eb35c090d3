"""A clinic, and calls to it, for tests."""

import uuid
from datetime import timedelta
from functools import cache

from sqlalchemy import insert

import ontovox
from ontovox.server.service import Service
from ontovox.store.clinic import Clinic
from ontovox.store.schema import now, readings

SUGAR, PRESSURE = "diabetes-log", "hypertension-log"
PIN = "5836"

BOILER_PLAN = """
name: boiler
every_days: 30
data:
  account: {type: digits, length: [6, 6]}
  code: {type: pin, length: [8, 8], identifies: account}
  limit: {type: number, range: [1, 4], default: 2.5}
  age: {type: integer, range: [0, 60]}
  bar: {type: number, range: [0, 5], unit: bar, target: {from: 1, under: limit}}
tasks:
  - enquiry: gauge
    ask: [bar, age]
"""


@cache
def bundled():
    return {name: ontovox.load(name) for name in (SUGAR, PRESSURE, "breast-referral")}


def clinic_of(store, *others):
    return Clinic(store, bundled() | {domain.name: domain for domain in others})


def call(clinic, domain, *replies):
    """Through the server's own write path. It gives the last turn."""
    service = Service(clinic.domains, clinic.store)
    id, turn = service.start(domain)
    for reply in replies:
        turn = service.reply(id, reply)
    return turn


def signs_in(clinic, caller, pin, domain=PRESSURE):
    return bool(call(clinic, domain, caller, pin)["facts"])


def past_call(store, patient, days_ago, domain=PRESSURE, **facts):
    row = {"dialogue": uuid.uuid4().hex, "patient": patient, "domain": domain, "facts": facts}
    with store.writing() as connection:
        connection.execute(insert(readings).values(taken_at=now() - timedelta(days_ago), **row))
