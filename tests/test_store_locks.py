"""Wrong PINs lock a patient out, for longer each time."""

from datetime import datetime, timedelta

import pytest
from clinic_cases import PIN, PRESSURE, clinic_of, signs_in
from serving import enrol

from ontovox.store import locks
from ontovox.store.schema import now


@pytest.fixture
def clinic(store):
    clinic = clinic_of(store)
    clinic.enrol("2001", [PRESSURE], pin=PIN)
    return clinic


@pytest.fixture
def wait(monkeypatch):
    moment = [now()]
    monkeypatch.setattr(locks, "now", lambda: moment[0])

    def wait(**time):
        moment[0] += timedelta(**time)
        return moment[0]

    return wait


def guess(clinic, times=1):
    assert not any(signs_in(clinic, "2001", "1111") for _ in range(times))


def test_each_lock_is_longer_lapses_and_is_told_to_the_clinic(clinic, wait):
    guess(clinic, 2)
    assert clinic.alerts() == []
    for minutes in (15, 60, 240, 1440, 1440):
        guess(clinic)
        until = datetime.fromisoformat(clinic.patient("2001")["locked_until"])
        wait(minutes=minutes, seconds=-1)
        guess(clinic)
        assert clinic.patient("2001")["locked"] and not signs_in(clinic, "2001", PIN)
        assert wait(seconds=1) == until and not clinic.patient("2001")["locked"]
    told = clinic.alerts("2001", only_open=True)
    assert [alert["text"] for alert in (told[-1], told[0])] == [
        "Locked out for 15 minutes after 3 wrong PINs in a row.",
        "Locked out for a day after 7 wrong PINs in a row.",
    ]
    assert len(told) == 5 and signs_in(clinic, "2001", PIN)


def test_the_right_pin_starts_the_count_again(clinic, wait):
    guess(clinic, 3)
    wait(minutes=15)
    assert signs_in(clinic, "2001", PIN)
    guess(clinic, 2)
    assert signs_in(clinic, "2001", PIN)


def test_a_lock_of_the_first_schema_lasts_until_the_clinic_lifts_it(clinic, wait):
    enrol(clinic.store, "2002", wrong_pins=3)
    wait(days=400)
    assert not signs_in(clinic, "2002", PIN)
    clinic.unlock("2002")
    assert signs_in(clinic, "2002", PIN)
