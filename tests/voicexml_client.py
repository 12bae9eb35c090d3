"""A VoiceXML browser for tests. It imports nothing of Ontovox, and knows only the documents that it is served.

It follows the form interpretation algorithm, matches input against the inline grammars with a matcher of its own, and
has Node.js evaluate the expressions. An element that it does not know is an error, never passed over.

It has JVoiceXML's hard edges: reading an unset `markname` is an error, `inputmode` is in capitals, `lastresult$` goes
stale after the first turn, and a hash that comes after `termtimeout` falls into the next turn.
"""

import json
import re
import shutil
import subprocess
from functools import cache
from urllib.parse import urlencode, urljoin

import pytest
from lxml import etree

V = "{http://www.w3.org/2001/vxml}"
HANDLERS = ("catch", "noinput", "nomatch", "help", "error")
EVALUATOR = """
const vm = require("vm");
require("readline").createInterface({input: process.stdin}).on("line", line => {
  const {expression, variables, results, field, top} = JSON.parse(line);
  const strict = result => new Proxy(result, {get(target, name) {
    if (name === "markname" && !(name in target)) throw new Error("error.semantic: markname is not set");
    return target[name];
  }});
  const scope = {application: {lastresult$: results && strict(Object.assign(results, results[0]))}};
  if (top) scope[field + "$"] = strict(top);
  const tested = expression.replace(/typeof ([\\w.$]+)[.]markname/g, "('markname' in $1 ? 'string' : 'undefined')");
  for (const [name, boxed] of Object.entries(variables)) scope[name] = boxed.value;
  try {
    const value = vm.runInNewContext(`(${tested})`, scope);
    console.log(JSON.stringify({value, text: String(value), truth: Boolean(value)}));
  } catch (error) {
    console.log(JSON.stringify({error: String(error)}));
  }
});
"""
UNDEFINED = {"text": "undefined"}


@pytest.fixture(scope="module")
def vxml_schema(public_data):
    path = public_data / "w3c-schemas" / "vxml.xsd"

    class LocalCopies(etree.Resolver):
        def resolve(self, url, _, context):
            return self.resolve_filename(str(path.parent / url.rpartition("/")[2]), context)

    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(LocalCopies())
    return etree.XMLSchema(etree.parse(path, parser))


def name_of(element):
    return etree.QName(element).localname


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def accepts(grammar, tokens):
    rules = {rule.get("id"): rule for rule in grammar.findall(f"{V}rule")}
    tokens = tuple(tokens)

    def after_words(text, starts):
        words = tuple((text or "").split())
        return {at + len(words) for at in starts if tokens[at : at + len(words)] == words}

    def after_content(element, starts):
        starts = after_words(element.text, starts)
        for child in element:
            starts = after_words(child.tail, {end for at in starts for end in after(child, at)})
        return starts

    @cache
    def after(element, at):
        kind = name_of(element)
        if kind == "tag":
            return {at}
        if kind == "one-of":
            return {end for item in element for end in after(item, at)}
        if kind == "ruleref":
            special = {"NULL": {at}, "VOID": set()}
            uri = element.get("uri")
            return after(rules[uri.removeprefix("#")], at) if uri else special[element.get("special")]
        assert kind in ("rule", "item"), kind
        least, dash, most = element.get("repeat", "1").partition("-")
        ends, reached = set(), {at}
        for rounds in range(int(most or (int(least) + len(tokens) if dash else least)) + 1):
            reached = after_content(element, reached) if rounds else reached
            ends |= reached if rounds >= int(least) else set()
        return ends

    return len(tokens) in after(rules[grammar.get("root")], 0)


class Thrown(Exception):
    pass


class Leave(Exception):
    """Carries the next document's response, or nothing at an exit."""


@pytest.fixture(scope="module")
def evaluator():
    if not shutil.which("node"):
        pytest.skip("needs Node.js to evaluate the documents' expressions")

    def evaluate(**request):
        print(json.dumps(request), file=node.stdin, flush=True)
        result = json.loads(node.stdout.readline())
        assert "error" not in result, request["expression"]
        return result

    with subprocess.Popen(["node", "-e", EVALUATOR], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        yield evaluate


class Call:
    """`send(method, url, fields)` gives a response, or raises ConnectionError.

    With `in_url`, a post's fields go in its query string, as JVoiceXML sends them. Without `stale`, `lastresult$` is
    kept up to date, as the standard says.
    """

    def __init__(self, send, url, schema, evaluator, in_url=False, stale=True):
        self.in_url, self.stale, self.top = in_url, stale, None
        self.send, self.schema, self.evaluator = send, schema, evaluator
        self.documents, self.requests, self.prompts = [], [], []
        self.ended, self.results, self.markname, self.url = False, None, None, url
        self._run(lambda: self._fetch("GET", url, None))

    @property
    def heard(self):
        """What has been played since the caller's last input."""
        return " ".join(map(text_of, self.prompts))

    def say(self, said, after=None):
        """Speak, as words or as (words, confidence) pairs. `after` interrupts once the prompt has got that far."""
        return self._hear([(said, 0.95)] if isinstance(said, str) else said, "voice", after)

    def press(self, keys, after=None):
        entry = keys.removesuffix(self._property("termchar", "#"))
        is_late = entry != keys and self._property("termtimeout", "0s") == "0s" and self._is_complete(entry)
        heard = self._hear([(" ".join(entry), 1)], "dtmf", after)
        return self._raise("nomatch") if is_late and not self.ended else heard

    def _is_complete(self, keys):
        """Whether no further key could match, so that the platform waits only for `termtimeout`."""
        return not any(self._matches(self.item, " ".join(keys + key), "dtmf") for key in "0123456789*")

    def choose(self, option):
        """Press what the prompt said to press for an option."""
        return self.press(re.search(rf"(\d+) for {re.escape(option)}[,.]", self.heard)[1])

    def stay_silent(self):
        return self._raise("noinput")

    def hang_up(self):
        self._raise("connection.disconnect.hangup")
        assert self.ended, "a document asked for input after the hang-up"

    def _hear(self, hypotheses, mode, after):
        assert not self.ended
        self.markname = self._last_mark(after)
        least = float(self._property("confidencelevel", 0.5))
        hypotheses = [(words, confidence) for words, confidence in hypotheses if confidence >= least]
        matching = [(words, c) for words, c in hypotheses if self._matches(self.item, words, mode)]
        if not matching:
            for link in self.item.findall(f"{V}link"):
                if any(self._matches(link, words, mode) for words, _ in hypotheses):
                    return self._raise(link.get("event"))
            return self._raise("nomatch")
        results = [
            {"utterance": words, "confidence": confidence, "inputmode": mode.upper(), "interpretation": []}
            for words, confidence in matching[: int(self._property("maxnbest", 1))]
        ]
        self.top = results[0] = results[0] | ({"markname": self.markname} if self.markname else {})
        self.results = (self.stale and self.results) or results
        self.variables[self.item.get("name")] = {"value": [], "text": ""}
        self.prompts = []
        return self._run(lambda: self._execute(self.item.find(f"{V}filled")))

    def _matches(self, owner, words, mode):
        grammars = [grammar for grammar in owner.findall(f"{V}grammar") if grammar.get("mode", "voice") == mode]
        return (mode == "dtmf" and owner.get("dtmf") == words) or any(accepts(g, words.split()) for g in grammars)

    def _last_mark(self, after):
        played, last = "", None
        for prompt in self.prompts:
            played += prompt.text or ""
            for mark in prompt:
                if after is not None and after in played and prompt.get("bargein") != "false":
                    return last
                played, last = played + (mark.tail or ""), mark.get("name")
        return last

    def _property(self, name, default):
        found = self.root.find(f"{V}property[@name='{name}']")
        return default if found is None else found.get("value")

    def _raise(self, event):
        assert not self.ended
        self.prompts = []
        return self._run(lambda: self._handle(event))

    def _run(self, step):
        """Carry on until a field waits for input or the call ends."""
        while step:
            try:
                step()
                assert self.item is not None and "value" not in self.variables[self.item.get("name")], "no way on"
                step = None
            except Thrown as thrown:
                step = lambda event=str(thrown): self._handle(event)  # noqa: E731
            except Leave as leave:
                self.ended = not leave.args
                step = leave.args and (lambda response=leave.args[0]: self._enter(response))
        return self.heard

    def _request(self, method, url, fields):
        if self.in_url and fields:
            url, fields = f"{url}{'&' if '?' in url else '?'}{urlencode(fields)}", None
        self.requests.append((method, url, fields))
        try:
            response = self.send(method, url, fields)
        except ConnectionError:
            raise Thrown("error.badfetch") from None
        if response.status_code != 200:
            raise Thrown(f"error.badfetch.http.{response.status_code}")
        return response

    def _fetch(self, method, url, fields):
        response = self._request(method, url, fields)
        self.url = url
        raise Leave(response)

    def _enter(self, response):
        assert response.headers["content-type"].startswith("application/voicexml+xml")
        self.documents.append(response.text)
        self.root = etree.fromstring(response.content)
        self.schema.assertValid(self.root)
        form, self.variables, self.item = self.root.find(f"{V}form"), {}, None
        self.top = None
        for element in form.iterchildren(f"{V}var", f"{V}data", f"{V}field"):
            if name_of(element) == "data":
                self.item = element
                fields = {name: self.variables[name]["text"] for name in element.get("namelist").split()}
                answer = self._request(element.get("method").upper(), urljoin(self.url, element.get("src")), fields)
                etree.fromstring(answer.content)
            else:
                self.variables[element.get("name")] = self._value(element.get("expr"))
        for self.item in form.iterchildren(f"{V}block", f"{V}field"):
            if name_of(self.item) == "field":
                self.prompts += self.item.findall(f"{V}prompt")
                return
            self._execute(self.item)
        raise Leave

    def _handle(self, event):
        assert self.documents, f"{event} before any document"
        for owner in (self.item, *self.item.iterancestors()):
            for handler in owner.iterchildren(*(V + kind for kind in HANDLERS)):
                names = handler.get("event", name_of(handler)).split()
                caught = any(f"{event}.".startswith(f"{name}.") for name in names)
                if caught and self._value(handler.get("cond", "true"))["truth"]:
                    return self._execute(handler)
        raise AssertionError(f"nothing catches {event}")

    def _value(self, expression, local=None):
        if expression is None:
            return UNDEFINED
        variables = self.variables | (local or {})
        field = self.top and self.item.get("name")
        return self.evaluator(
            expression=expression, variables=variables, results=self.results, field=field, top=self.top
        )

    def _execute(self, content):
        local = {}
        for element in content:
            kind, name = name_of(element), element.get("name")
            if kind == "prompt":
                self.prompts.append(element)
            elif kind == "var":
                local[name] = self._value(element.get("expr"), local)
            elif kind == "assign":
                scope = local if name in local else self.variables
                assert name in scope, f"{name} is not declared"
                scope[name] = self._value(element.get("expr"), local)
            elif kind == "submit":
                names = element.get("namelist", self.item.get("name")).split()
                fields = {name: (self.variables | local)[name]["text"] for name in names}
                self._fetch(element.get("method", "get").upper(), urljoin(self.url, element.get("next")), fields)
            else:
                assert kind == "exit", kind
                raise Leave
