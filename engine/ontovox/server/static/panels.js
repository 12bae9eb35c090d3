// Draws what the inspector shows of the latest turn.

import { byId, drawing, element, fill, scrolling, table } from "./dom.js";

const MOST_CONCEPTS_SHOWN = 200;

const body = (id) => byId(id).lastElementChild;
const quiet = (text) => element("p", { class: "quiet" }, text);
const breakable = (path) => path.split(/(?=[._])/).flatMap((part) => [element("wbr"), part]);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let factsBefore = new Set();
let problemsShown = "[]";

export function showPanels(state) {
  byId("pedigree").hidden = !state?.pedigree;
  byId("deferred").hidden = !state?.deferred?.length;
  if (!state?.signed_in) {
    for (const panel of byId("panels").children) fill(body(panel.id), state && quiet("Hidden until the caller signs in."));
    return;
  }
  showFacts(state.facts);
  fill(body("pending"), state.pending.length ? table(["Item", "Value"], state.pending) : quiet("Nothing awaits confirmation."));
  const deferred = state.deferred.map(([path, ...rest]) => [breakable(path), ...rest]);
  const waiting = table(["Item", "Value", "Why it waits"], deferred);
  joinEqualSources(waiting.tBodies[0].rows);
  fill(body("deferred"), waiting);
  fill(body("games"), element("ol", {}, state.games.map(game)), state.topics.length > 0 && quiet(`Topics: ${state.topics.join(", ")}`));
  fill(body("reading"), state.reading.length ? state.reading.map((line) => element("pre", {}, line)) : quiet("None yet."));
  redraw("pedigree", state.pedigree, "Pedigree of the relatives among the facts");
  const states = Object.entries(state.tasks).map(([name, now]) => `${name} ${now.replace("_", " ")}`);
  redraw("plan", state.plan, `Tasks: ${states.join(", ")}`);
}

function game({ game, about }) {
  return element("li", {}, element("strong", {}, game), " ", element("code", {}, about.join(", ")));
}

function showFacts(facts) {
  const rows = table(["Item", "Value", "Source"], facts.map(([path, ...rest]) => [breakable(path), ...rest]));
  joinEqualSources(rows.tBodies[0].rows);
  const box = scrolling("Facts so far", "scrolling", rows);
  fill(body("facts"), facts.length ? box : quiet("None yet."));
  const changed = [...rows.tBodies[0].rows].filter((_, at) => factsBefore.size && !factsBefore.has(facts[at].join()));
  for (const row of changed) row.classList.add("changed");
  if (changed.length) box.scrollTop = changed[0].offsetTop;
  factsBefore = new Set(facts.map((fact) => fact.join()));
}

function joinEqualSources(rows) {
  let above = null;
  for (const { lastChild: source } of rows) {
    if (source.textContent === above?.textContent) {
      above.rowSpan += 1;
      source.remove();
    } else above = source;
  }
}

/** A wide drawing stays scrolled to where the author left it. */
function redraw(id, source, label) {
  const left = body(id).firstElementChild?.scrollLeft ?? 0;
  fill(body(id), source && drawing(source, label));
  body(id).firstElementChild?.scrollTo(left, 0);
}

export function showConcepts({ concepts }) {
  const filter = body("concepts").querySelector("input") ?? element("input", { type: "search", "aria-label": "Filter concepts", placeholder: "Filter" });
  const list = scrolling("Concepts in play", "scrolling");
  const count = quiet("");
  filter.oninput = () => {
    const wanted = filter.value.toLowerCase();
    const found = concepts.filter(({ label, why }) => `${label} ${why}`.toLowerCase().includes(wanted));
    const shown = found.slice(0, MOST_CONCEPTS_SHOWN);
    const name = ({ label, asked }) => (asked ? element("strong", {}, `${label} (this question)`) : label);
    fill(list, table(["Concept", "Why it is in"], shown.map((concept) => [name(concept), concept.why])));
    count.textContent = `Showing ${shown.length} of ${counted(concepts.length, "concept")}.`;
  };
  filter.oninput();
  fill(body("concepts"), filter, list, count);
}

export function showGrammar({ vocabulary, text, cut, downloads }) {
  const links = downloads.flatMap(({ title, url, name }) => [" ", element("a", { href: url, download: name }, title)]);
  fill(
    body("grammar"),
    element("p", {}, `This turn's grammar has ${counted(vocabulary, "word")}. Download:`, links),
    scrolling("Grammar as JSGF", "scrolling", element("pre", {}, text), cut && quiet("The download has the rest.")),
  );
}

export function showProblems(problems) {
  // Drawing them afresh would have a screen reader announce them every second.
  if (problemsShown === (problemsShown = JSON.stringify(problems))) return;
  const entries = problems.map(({ kind, place, cause }) =>
    element("li", { class: kind }, place && element("code", {}, `${place}: `), `${kind}: ${cause}`),
  );
  const failed = problems.some(({ kind }) => kind === "error");
  const advice = failed && element("li", {}, "The last version that loaded stays in use until this is put right.");
  fill(byId("problems"), entries.length > 0 && element("ul", {}, entries, advice));
}
