"""The HTML that a summary and a letter share. Text is escaped here, and markup is taken as it is."""

from collections.abc import Iterable

from ontovox.interchange.words import escaped


def head(title: str, style: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{style}</style>\n</head>"
    )


def paragraph(text: str, kind: str = "") -> str:
    opening = f'<p class="{kind}">' if kind else "<p>"
    return f"{opening}{escaped(text)}</p>" if text else ""


def bullets(markup: Iterable[str]) -> str:
    entries = "".join(f"<li>{entry}</li>" for entry in markup)
    return entries and f"<ul>{entries}</ul>"


def sourced(because: str, source: str) -> str:
    return escaped(because) + (f' <span class="quiet">({escaped(source)})</span>' if source else "")
