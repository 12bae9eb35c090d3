// Draws what the inspector shows of the latest turn.

import { button, byId, drawing, element, fill, scrolling, table } from "./dom.js";

const MOST_CONCEPTS_SHOWN = 200;
const MOST_NAMES_SHOWN = 6;

const body = (id) => byId(id).lastElementChild;
const quiet = (text) => element("p", { class: "quiet" }, text);
const breakable = (path) => path.split(/(?=[._])/).flatMap((part) => [element("wbr"), part]);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[\s_-]+/g, " ").trim().toLowerCase();
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let factsBefore = new Set();
let problemsShown = "[]";

export function showPanels(state) {
  byId("pedigree").hidden = !state?.pedigree;
  byId("deferred").hidden = !state?.deferred?.length;
  byId("reading").firstElementChild.textContent = state?.turn ? `Last reply (turn ${state.turn})` : "Last reply";
  if (!state?.signed_in) {
    const why = state?.left_behind ? "The plan has changed. Apply replays the replies." : "Hidden until the caller signs in.";
    for (const panel of byId("panels").children) fill(body(panel.id), state && quiet(why));
    return;
  }
  showFacts(state.facts);
  fill(body("pending"), state.pending.length ? explained(["Item", "A yes gives", "Why"], state.pending) : quiet("Nothing awaits confirmation."));
  fill(body("deferred"), explained(["Item", "Value", "Why it waits"], state.deferred));
  fill(body("games"), element("ol", {}, state.games.map(game)), state.topics.length > 0 && quiet(`Topics: ${state.topics.join(", ")}`));
  showReading(state);
  redraw("pedigree", state.pedigree, "Pedigree of the relatives among the facts");
  const states = Object.entries(state.tasks).map(([name, now]) => `${name} ${now.replace("_", " ")}`);
  redraw("plan", state.plan, `Tasks: ${states.join(", ")}`);
}

function game({ game, about }) {
  return element("li", {}, element("strong", {}, game), " ", element("code", {}, about.join(", ")));
}

function showReading({ stretches, remarks, reading }) {
  fill(
    body("reading"),
    stretches.length > 0 && element("ol", { class: "stretches" }, stretches.map(stretch)),
    remarks.map((remark) => element("p", { class: "remark" }, remark)),
    reading.length ? reading.map((line) => element("pre", {}, line)) : quiet("None yet."),
  );
}

function stretch({ words, taken_for, unread }) {
  const notes = unread ? [["unread", ...taken_for].join(": ")] : taken_for;
  const kind = unread ? "unread" : notes.length ? "taken" : "";
  return element("li", { class: kind }, element("q", {}, words), notes.map((note) => element("small", {}, ` ${note}`)));
}

/** Rows of a path, a value and a reason. */
function explained(headings, rows) {
  const made = table(headings, rows.map(([path, ...rest]) => [breakable(path), ...rest]));
  joinEqualSources(made.tBodies[0].rows);
  return made;
}

function showFacts(facts) {
  const rows = explained(["Item", "Value", "Source"], facts);
  const box = scrolling("Facts so far", "scrolling", rows);
  const top = body("facts").firstElementChild?.scrollTop ?? 0;
  fill(body("facts"), facts.length ? box : quiet("None yet."));
  const changed = [...rows.tBodies[0].rows].filter((_, at) => factsBefore.size && !factsBefore.has(facts[at].join()));
  for (const row of changed) row.classList.add("changed");
  box.scrollTop = changed[0]?.offsetTop ?? top;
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

/** With no filter, those that this question listens for. A filter looks through all, by any of their names. */
export function showConcepts({ concepts }) {
  if (!concepts.length) return fill(body("concepts"), quiet("This plan names no concept of an ontology."));
  const filter = body("concepts").querySelector("input") ?? element("input", { type: "search", "aria-label": "Filter concepts", placeholder: "Filter by any name" });
  const list = scrolling("Concepts in play", "scrolling");
  const count = quiet("");
  const heard = concepts.filter(({ unheard }) => !unheard);
  const whole = `This question listens for ${heard.length.toLocaleString("en")} of ${counted(concepts.length, "concept")}.`;
  filter.oninput = () => {
    const wanted = folded(filter.value);
    const fits = (text) => folded(text).includes(wanted);
    const found = wanted ? concepts.filter(({ label, why, names }) => [label, why, ...names].some(fits)) : heard;
    fill(list, table(["Concept", "Why it is in"], found.slice(0, MOST_CONCEPTS_SHOWN).map((concept) => conceptRow(concept, fits))));
    list.hidden = !found.length;
    const cut = found.length > MOST_CONCEPTS_SHOWN ? ` The first ${MOST_CONCEPTS_SHOWN} are shown.` : "";
    count.textContent = `${whole}${wanted ? ` The filter finds ${found.length}.` : ""}${cut}`;
  };
  filter.oninput();
  fill(body("concepts"), filter, count, list);
}

function conceptRow({ label, names, why, asked, unheard }, fits) {
  const others = [...names.filter(fits), ...names.filter((name) => !fits(name))];
  const more = others.length > MOST_NAMES_SHOWN ? ", …" : "";
  const name = asked && !unheard ? element("strong", {}, `${label} (this question)`) : label;
  const also = others.length > 0 && element("small", {}, ` Also ${others.slice(0, MOST_NAMES_SHOWN).join(", ")}${more}`);
  return [[name, also], [why, unheard && element("small", { class: "remark" }, ` Not listened for: ${unheard}`)]];
}

export function showGrammar({ vocabulary, text, cut, downloads }) {
  const links = downloads.flatMap(({ title, url, name }) => [" ", element("a", { href: url, download: name }, title)]);
  fill(
    body("grammar"),
    element("p", {}, `This turn's grammar has ${counted(vocabulary, "word")}. Download:`, links),
    scrolling("Grammar as JSGF", "scrolling", element("pre", {}, text), cut && quiet("The download has the rest.")),
  );
}

/** The replies that a replay had no question for. */
export function showKept(kept, onSend, onGoOn) {
  byId("unreplayed").hidden = !kept?.replies.length;
  if (byId("unreplayed").hidden) return fill(byId("unreplayed"));
  const { replies, next, may_go_on } = kept;
  const list = element(
    "details",
    byId("unreplayed").querySelector("[open]") ? { open: "" } : {},
    element("summary", {}, `${replies.length} ${replies.length === 1 ? "reply" : "replies"} kept`),
    scrolling("Replies and their questions", "scrolling", table(["Question", "Reply"], replies)),
  );
  fill(
    byId("unreplayed"),
    list,
    next && button(() => onSend(next), `Send “${next}”`),
    may_go_on && button(onGoOn, "Replay the rest, with yes to new checks"),
  );
}

/** Errors go above both halves of the page, where no scrolling hides them. It tells whether any has come or gone. */
export function showProblems(problems) {
  // Drawing them afresh would have a screen reader announce them every second.
  if (problemsShown === (problemsShown = JSON.stringify(problems))) return false;
  const [errors, warnings] = ["error", "warning"].map((wanted) => problems.filter(({ kind }) => kind === wanted).map(problem));
  const advice = element("li", {}, "The last version that loaded stays in use until this is put right.");
  byId("plan-errors").hidden = !errors.length;
  fill(byId("problems"), errors.length > 0 && element("ul", {}, errors, advice));
  byId("warnings").hidden = !warnings.length;
  byId("warnings").firstElementChild.textContent = counted(warnings.length, "warning");
  fill(body("warnings"), element("ul", {}, warnings));
  return true;
}

function problem({ kind, place, cause }) {
  return element("li", { class: kind }, place && element("code", {}, `${place}: `), `${kind}: ${cause}`);
}
