"""Reads a JSGF or SRGS file, with the local files it refers to, into one grammar."""

import os
import re
from dataclasses import replace
from os import PathLike
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urljoin, urlsplit

from ontovox.errors import OntovoxError, Place, unknown
from ontovox.files import MEGABYTE, is_file
from ontovox.grammar.abnf_reader import parse_abnf
from ontovox.grammar.document import TOO_DEEP, Document, Use, decode
from ontovox.grammar.jsgf_reader import parse_jsgf
from ontovox.grammar.limits import MAX_FILES, MAX_MEGABYTES, MAX_NESTED_REPEAT, MAX_NESTING
from ontovox.grammar.parsing import LITERALS, is_script
from ontovox.grammar.tree import (
    ANY_PUBLIC,
    HEADER,
    Grammar,
    Header,
    Node,
    Repeat,
    Tagged,
    Words,
    children,
    free_name,
    references,
    sequence,
    walk,
)
from ontovox.grammar.xml_reader import parse_xml

_SUFFIXES = (".gram", ".jsgf", ".jsg", ".grxml", ".abnf", ".srgs", ".grm", ".xml")
_MEDIA_TYPES = {"srgs-abnf": "application/srgs", "srgs-xml": "application/srgs+xml", "jsgf": "application/x-jsgf"}
_ABSOLUTE = r"/|[A-Za-z][A-Za-z0-9+.-]*:"
_Rule = tuple[Document, str]


def read_grammar(path: str | PathLike[str]) -> Grammar:
    """Its root is the declared root rule, or else all the public rules together."""
    return _Joiner(Path(path)).grammar()


def is_grammar_file(path: Path) -> bool:
    """Whether the file is meant as a grammar, valid or not."""
    if path.suffix.lower() in _SUFFIXES:
        return True
    return is_file(path) and decode(path).lstrip().startswith(("#JSGF", "#ABNF", "<?xml", "<grammar"))


def _read_document(path: Path) -> Document:
    text = decode(path)
    if text.lstrip().startswith("<"):
        document = parse_xml(path, text)
    elif text.startswith(("#JSGF", "#ABNF")):
        document = parse_jsgf(path, text) if text.startswith("#JSGF") else parse_abnf(path, text)
    else:
        cause = "a grammar's very first characters must be '#JSGF V1.0;', '#ABNF 1.0;' or XML"
        raise OntovoxError(cause if text.strip() else "the file is empty", Place(path, 1))
    for name in document.rules:
        _check_nesting(document, name)
    if document.format == "jsgf":
        # JSGF declares no tag format. Its tags are plain strings, unless an author has put scripts in them.
        tags = {node.tag for rule in document.rules.values() for node in walk(rule) if isinstance(node, Tagged)}
        if tags and not any(map(is_script, tags)):
            document.header = document.header._replace(tag_format=LITERALS)
    return document


def _check_nesting(document: Document, name: str) -> None:
    waiting = [(document.rules[name], 0, 1)]
    while waiting:
        node, depth, rounds = waiting.pop()
        if isinstance(node, Repeat):
            rounds *= node.most or node.least or 1
        if rounds > MAX_NESTED_REPEAT:
            too_many = f"repeats inside repeats multiply past the limit of {MAX_NESTED_REPEAT:,}"
            raise document.fail(too_many, document.lines[name])
        for child in children(node):
            if depth >= MAX_NESTING:
                raise document.fail(TOO_DEEP, document.lines[name])
            if type(child) is not Words:
                waiting.append((child, depth + 1, rounds))


class _Joiner:
    def __init__(self, path: Path) -> None:
        self._main = _read_document(path)
        self._documents = [self._main]
        self._by_path = {path.resolve(): self._main}
        self._bytes = path.stat().st_size
        self._names: dict[_Rule, str] = {}
        self._sources: dict[str, _Rule] = {}
        self._name_rules(self._main)

    def grammar(self) -> Grammar:
        for document in self._documents:
            if document.root:
                self._local(document, document.root.node.rule, document.root.line)
            imported = self._imports(document)
            for use in document.uses:
                jsgf = document.format == "jsgf"
                rule = self._jsgf_rule(document, use, imported) if jsgf else self._srgs_rule(document, use)
                use.node.rule = self._names[rule]
        main = self._main
        rules: dict[str, Node] = {}
        places = {HEADER: Place(main.path, 1)}
        wanted = list(main.rules)
        for name in wanted:
            if name not in rules:
                document, own_name = self._sources[name]
                language = document.header.language if document.header.language != main.header.language else ""
                rules[name] = sequence([document.rules[own_name]], language)
                places[name] = Place(document.path, document.lines[own_name])
                wanted += references(rules[name]) if len(self._documents) > 1 else ()
        root = main.root.node.rule if main.root else ANY_PUBLIC
        grammar = Grammar(main.name, root, rules, tuple(main.public), places=places)
        return replace(grammar if main.root else grammar.activated(), header=self._header(rules))

    def _header(self, rules: dict[str, Node]) -> Header:
        """The main file's declarations, with those of the others that its rules now depend on."""
        documents = self._documents
        lexicons = [(self._lexicon(d, address), kind) for d in documents for address, kind in d.header.lexicons]
        header = self._main.header._replace(
            tags=tuple(tag for document in documents for tag in document.header.tags),
            lexicons=tuple(dict.fromkeys(lexicons)),
        )
        if len(documents) == 1:
            return header
        tags = [(self._sources[n][0], t.tag) for n, rule in rules.items() for t in walk(rule) if isinstance(t, Tagged)]
        formats = list(dict.fromkeys(document.header.tag_format for document, _ in tags))
        in_scripts = {name for _, tag in tags for name in re.findall(r"\b(?:rules|meta)\.(\w+)", tag)}
        caveats = ["the files use different tag formats, but one file can declare only one"] * (len(formats) > 1)
        for name in rules:
            document, own_name = self._sources[name]
            if name != own_name and own_name in in_scripts:
                caveats.append(
                    f"the rule {own_name!r} of {document.path.name} is now {name!r}; check the tags that name it"
                )
        return header._replace(tag_format=formats[0] if formats else header.tag_format, caveats=tuple(caveats))

    def _lexicon(self, document: Document, address: str) -> str:
        """Its address as seen from the main file."""
        address = _join(document, address, 1)
        folder = Path(os.path.relpath(document.path.parent, self._main.path.parent))
        return f"{quote(folder.as_posix())}/{address}" if folder.parts and not re.match(_ABSOLUTE, address) else address

    def _name_rules(self, document: Document) -> None:
        """A rule keeps its name, which tags may use, unless an earlier file has taken it."""
        for own_name in document.rules:
            name = own_name
            if name in self._sources:
                name = free_name(f"{document.name}_{own_name}", self._sources)
            self._names[document, own_name], self._sources[name] = name, (document, own_name)

    def _open(self, path: Path, referrer: Document, line: int) -> Document:
        if not is_file(path):
            raise referrer.fail(f"there is no grammar file {str(path)[:300]!r}", line)
        if (key := path.resolve()) not in self._by_path:
            self._bytes += path.stat().st_size
            if len(self._documents) >= MAX_FILES or self._bytes > MAX_MEGABYTES * MEGABYTE:
                raise referrer.fail(f"the grammar is past the limit of {MAX_FILES} files or {MAX_MEGABYTES} MB", line)
            self._by_path[key] = document = _read_document(path)
            self._documents.append(document)
            self._name_rules(document)
        other = self._by_path[key]
        if other.header.mode != referrer.header.mode:
            raise referrer.fail(
                f"a {referrer.header.mode} grammar cannot use the {other.header.mode} one {path.name}", line
            )
        return other

    def _local(self, document: Document, name: str, line: int) -> _Rule:
        if name not in document.rules:
            raise document.fail(unknown("rule", name, document.rules), line)
        return document, name

    def _public(self, other: Document, name: str, referrer: Document, line: int) -> _Rule:
        if other is referrer:
            return self._local(other, name, line)
        if name not in other.public:
            problem = "is private to" if name in other.rules else "is not defined in"
            raise referrer.fail(f"the rule {name!r} {problem} {other.path.name}", line)
        return other, name

    def _srgs_rule(self, document: Document, use: Use) -> _Rule:
        if not use.address:
            return self._local(document, use.node.rule, use.line)
        address = _join(document, use.address, use.line)
        parts = _split(document, address, use.line)
        if parts.scheme not in ("", "file") or parts.netloc not in ("", "localhost"):
            raise document.fail(f"{address[:200]} is not a local file, and is never fetched; refer to a copy", use.line)
        other = self._open(document.path.parent / unquote(parts.path), document, use.line)
        actual = _MEDIA_TYPES[other.format]
        if use.media_type and use.media_type.partition(";")[0].strip().lower() != actual:
            raise document.fail(f"{other.path.name} is {actual}, not {use.media_type[:80]}", use.line)
        if use.node.rule:
            return self._public(other, use.node.rule, document, use.line)
        if not other.root:
            raise document.fail(f"{other.path.name} declares no root, so name a rule after a '#'", use.line)
        return self._local(other, other.root.node.rule, other.root.line)

    def _imports(self, document: Document) -> dict[str, dict[_Rule, None]]:
        """The rules that each simple or qualified name may mean."""
        imported: dict[str, dict[_Rule, None]] = {}
        for qualified, line in document.imports.items():
            grammar, _, name = qualified.rpartition(".")
            other = self._jsgf_file(document, grammar, line)
            for rule in other.public if name == "*" else [name]:
                for spelling in (rule, f"{grammar.rpartition('.')[2]}.{rule}"):
                    imported.setdefault(spelling, {})[self._public(other, rule, document, line)] = None
        return imported

    def _jsgf_rule(self, document: Document, use: Use, imported: dict[str, dict[_Rule, None]]) -> _Rule:
        grammar, _, name = use.node.rule.rpartition(".")
        own = grammar in ("", document.name, document.name.rpartition(".")[2])
        candidates = list(imported.get(use.node.rule, ()))
        if own and (name in document.rules or not candidates):
            return self._local(document, name, use.line)
        if len(candidates) > 1:
            spellings = " or ".join(f"<{other.name}.{name}>" for other, _ in candidates)
            raise document.fail(f"<{use.node.rule}> is ambiguous; write {spellings}", use.line)
        if candidates:
            return candidates[0]
        return self._public(self._jsgf_file(document, grammar, use.line), name, document, use.line)

    def _jsgf_file(self, document: Document, grammar: str, line: int) -> Document:
        """The grammar a.b is looked for as a/b, a.b and b, beside the importing file and at the top of its package."""
        folder = document.path.parent
        top = folder.joinpath(*[".."] * document.name.count("."))
        nested = grammar.replace(".", "/")
        stems = (folder / nested, top / nested, folder / grammar, folder / grammar.rpartition(".")[2])
        paths = [Path(f"{stem}{suffix}") for stem in stems for suffix in _SUFFIXES[:3]]
        return self._open(next(filter(is_file, paths), paths[0]), document, line)


def _join(document: Document, address: str, line: int) -> str:
    """The address under the document's base. `urljoin` alone would drop a relative base's leading `..`."""
    base, target = _split(document, document.base, line), _split(document, address, line)
    if base.scheme or base.netloc or target.scheme or address.startswith("/"):
        return urljoin(document.base, address)
    return base.path[: base.path.rfind("/") + 1] + address


def _split(document: Document, address: str, line: int) -> SplitResult:
    try:
        return urlsplit(address)
    except ValueError as error:
        raise document.fail(f"not a valid address: {error}", line) from error
