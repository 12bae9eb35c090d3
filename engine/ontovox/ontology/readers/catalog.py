"""Protégé's XML catalog, which says where the local copy of an import is."""

from pathlib import Path

from ontovox.ontology.readers.xml_events import XML, walk
from ontovox.ontology.sources import Source

MAX_MEGABYTES = 16


def read_catalog(path: Path) -> list[tuple[str, str, bool]]:
    """Each entry's IRI, its URI relative to the catalog, and whether the two are only the starts of such."""
    catalog = _Catalog()
    walk(Source(path, MAX_MEGABYTES), lambda *_: catalog, [])
    return catalog.entries


class _Catalog:
    def __init__(self) -> None:
        self.entries: list[tuple[str, str, bool]] = []
        self._bases = [""]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        base = _under(self._bases[-1], attributes.get(XML + "base", ""))
        self._bases.append(base)
        for name, target, is_prefix in (("name", "uri", False), ("uriStartString", "rewritePrefix", True)):
            if name in attributes and target in attributes:
                self.entries.append((attributes[name], _under(base, attributes[target]), is_prefix))

    def end(self, tag: str) -> None:
        self._bases.pop()


def _under(base: str, uri: str) -> str:
    """urljoin would lose a leading `..` under a relative base."""
    return uri if ":" in uri or uri.startswith("/") else base[: base.rfind("/") + 1] + uri
