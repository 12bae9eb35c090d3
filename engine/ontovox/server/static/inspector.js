// The author's controls: the switch, the settings, reload on edit, and saving a script.

import { byId, element } from "./dom.js";
import * as interview from "./interview.js";
import { recall, remember } from "./memory.js";
import { showConcepts, showGrammar, showKept, showPanels, showProblems } from "./panels.js";
import { request, sentence } from "./requests.js";
import { currentKey, note, visitAt } from "./visits.js";

const WATCH_MS = 1000;
const RELOAD_TIMEOUT_MS = 300_000;

const settings = byId("settings");
const isOn = () => byId("inspect").getAttribute("aria-checked") === "true";
const isWatching = () => isOn() && byId("watch").checked;
const report = (text = "") => (byId("inspector-status").textContent = text);
const complain = (error) => report(sentence(error));
const address = (part = "") => `inspector/dialogues/${interview.view.id}${part}`;
const chosen = () => ({ tolerance: Number(settings.tolerance.value) || null, verify: settings.verify.value, pace: settings.pace.value });

/** The tolerance, verification and pace of the dialogue last inspected. */
let applied = null;
let watchFailed = false;

/** A visit keeps the `edition` of the domain that its dialogue was held with, and the `earlier` dialogues that hold replies for it. */
const noted = () => ({ earlier: [], ...visitAt(currentKey()) });

/** A pace belongs to its plan, so a new dialogue does not inherit it. */
export const chosenSettings = () => (isOn() && applied ? { ...applied, pace: null } : {});

export function connectInspector() {
  byId("inspect").addEventListener("click", () => switchTo(!isOn()));
  interview.changes.addEventListener("change", () => {
    report();
    if (!interview.view) forget();
    refresh();
  });
  for (const id of ["concepts", "grammar"]) byId(id).addEventListener("toggle", refresh);
  settings.addEventListener("change", () => {
    report();
    markUnapplied();
    remember("unwatched", !byId("watch").checked);
    if (!isWatching()) showProblems([]);
  });
  settings.addEventListener("submit", (event) => {
    event.preventDefault();
    if (interview.busy) report("An answer is on its way. Apply again when it has been taken.");
    else replay(chosen(), "Settings applied.").catch(complain);
  });
  byId("save-script").addEventListener("click", () => saveScript().catch(complain));
  byId("watch").checked = !recall("unwatched");
  switchTo(Boolean(recall("inspector")));
  watch();
}

function switchTo(on) {
  byId("inspect").setAttribute("aria-checked", on);
  remember("inspector", on);
  report();
  showProblems([]);
  refresh();
}

function forget() {
  for (const name in applied) settings[name].value = applied[name] ?? "";
  showPanels(null);
  showKept(null);
  showProblems([]);
}

async function refresh() {
  const view = interview.view;
  const shown = isOn() && Boolean(view);
  byId("inspect").hidden = !view;
  byId("inspector").hidden = !shown;
  document.body.classList.toggle("inspecting", shown);
  if (!shown) return;
  const isLive = view.signed_in && !view.notice;
  const earlier = new URLSearchParams(noted().earlier.map((id) => ["earlier", id])).toString();
  try {
    const [state, kept, concepts, grammar] = await Promise.all([
      request(address()),
      isLive && earlier ? request(address(`/kept?${earlier}`)) : null,
      ...["concepts", "grammar"].map((id) => isLive && byId(id).open && request(address(`/${id}`))),
    ]);
    if (view !== interview.view) return;
    showSettings(state.settings);
    byId("save-script").disabled = !isLive;
    showPanels(state);
    showKept(kept, interview.answer, () => replay({ agreeing: true }, "").catch(complain));
    if (concepts) showConcepts(concepts);
    if (grammar) showGrammar(grammar);
  } catch (error) {
    if (view === interview.view) complain(error);
  }
}

/** A choice that the author has made, and not yet applied, stays. */
function showSettings(now) {
  for (const name in now) if (now[name] !== applied?.[name]) settings[name].value = now[name] ?? "";
  applied = now;
  markUnapplied();
}

function markUnapplied() {
  const differs = Boolean(applied) && Object.entries(chosen()).some(([name, value]) => value !== applied[name]);
  byId("unapplied").hidden = !differs;
  byId("apply").classList.toggle("primary", differs);
}

async function watch() {
  if (interview.view && isWatching() && !document.hidden && !interview.busy) {
    try {
      await lookForEdits(interview.view);
    } catch (error) {
      if (error.status) watchFailed = Boolean(complain(error));
    }
  }
  setTimeout(watch, WATCH_MS);
}

async function lookForEdits(view) {
  const { problems, reloaded, edition } = await request(address("/reload"), {}, RELOAD_TIMEOUT_MS);
  if (view.id !== interview.view?.id) return;
  // The edit may have been loaded for another tab, or before this page or the server was started again.
  const edited = reloaded || Boolean(view.notice) || (noted().edition ?? edition) !== edition;
  note(currentKey(), { edition: edited ? "outdated" : edition });
  if (!isWatching()) return;
  if (showProblems(problems) || watchFailed) report();
  watchFailed = false;
  if (edited) await replay({}, "The domain was edited.", edition);
}

async function replay(options, occasion, edition = null) {
  if (interview.busy) return;
  const { key, earlier } = noted();
  const replayed = await interview.replace(async () => {
    const made = await request(address("/replay"), { ...options, earlier }, RELOAD_TIMEOUT_MS);
    if (visitAt(key)) note(key, { id: made.id, earlier: made.earlier, edition });
    return made;
  });
  if (replayed.id === interview.view?.id) report(`${occasion} ${replayed.note}`.trim());
}

async function saveScript() {
  const { name, text, note } = await request(address("/script"));
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  report(note);
}
