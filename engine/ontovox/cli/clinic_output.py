"""What `ontovox clinic` prints."""

from collections.abc import Sequence
from typing import Any

from ontovox.cli.output import print_json, print_text


def who(patient: dict[str, Any]) -> str:
    return f"patient {patient['id']}" + f" ({patient['name']})" * bool(patient["name"])


def _shown(name: str, value: Any) -> str:
    from ontovox.store.clinic_readings import in_words
    from ontovox.store.clinic_rows import local_time

    is_time = name.endswith(("_at", "_until")) or (name.startswith("last_") and str(value)[:1].isdigit())
    return "" if value is None else local_time(value) if is_time else in_words(value)


def _with_units(facts: dict[str, Any], units: dict[str, str]) -> dict[str, str]:
    return {name: f"{_shown('', value)} {units.get(name, '')}".rstrip() for name, value in facts.items()}


def answers(call: dict[str, Any] | None) -> str:
    if not call:
        return ""
    facts = _with_units(call["facts"], call["units"])
    return _shown("", facts | {name: f"{facts[name]} (DISPUTED)" for name in call["disputed"]})


def show_patient(patient: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(patient)
        return
    for name, value in (patient | {"record": _with_units(patient["record"], patient["units"])}).items():
        if name not in ("pin", "units", "version") and value not in ([], {}) and (shown := _shown(name, value)):
            print_text(f"{name.replace('_', ' ')}: {shown}")
    if "pin" in patient:
        print_text(f"PIN: {patient['pin']}\nGive it to the patient now. It cannot be shown again.", "bold")


def show_rows(rows: list[dict[str, Any]], columns: Sequence[str], if_none: str, as_json: bool) -> None:
    if as_json:
        print_json(rows)
    elif rows:
        # A boxed table folds a phone number over two lines, and takes seconds for thousands of rows.
        lines = [[name.replace("_", " ") for name in columns]]
        lines += [[_shown(name, row[name]) for name in columns] for row in rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        print_text("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))
    else:
        print_text(if_none)


def show_alerts(rows: list[dict[str, Any]], as_json: bool, if_none: str = "") -> None:
    if not as_json:
        places = {call: place for place, call in enumerate(dict.fromkeys(row["call"] for row in rows))}
        rows = sorted(rows, key=lambda row: places[row["call"]])
    for row in () if as_json else rows:
        caller = row["patient"] or (f"not signed in, gave {row['claimed']}" if row["claimed"] else "not identified")
        row["patient"] = " ".join(filter(None, (caller, row["patient_name"], row["phone"])))
        row["alert"] = row["text"] if row["confirmed"] else f"UNCONFIRMED: {row['text']}"
        row["alert"] += f" (Earlier: {row['earlier_text']})" if row["earlier_text"] else ""
        row["recorded_in_the_call"] = answers(row["answers"])
        when = _shown("acknowledged_at", row["acknowledged_at"])
        row["acknowledged"] = f"{row['acknowledged_by']}, {when}" if when else "no"
    show_rows(
        rows,
        ("id", "severity", "raised_at", "patient", "acknowledged", "alert", "call", "recorded_in_the_call"),
        if_none,
        as_json,
    )
