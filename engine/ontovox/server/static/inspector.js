// The author's controls: the switch, the settings, reload on edit, and saving a script.

import { byId, element } from "./dom.js";
import * as interview from "./interview.js";
import { recall, remember } from "./memory.js";
import { showConcepts, showGrammar, showPanels, showProblems } from "./panels.js";
import { request, sentence } from "./requests.js";

const WATCH_MS = 1000;
const RELOAD_TIMEOUT_MS = 300_000;

const settings = byId("settings");
const isOn = () => byId("inspect").getAttribute("aria-checked") === "true";
const report = (text = "") => (byId("inspector-status").textContent = text);
const address = (part = "") => `inspector/dialogues/${interview.view.id}${part}`;

/** The tolerance, verification and pace of the dialogue last inspected. */
let applied = null;
/** Which edition of its domain the dialogue was held with. */
let held = null;

/** A pace belongs to its plan, so a new dialogue does not inherit it. */
export const chosenSettings = () => (isOn() && applied ? { ...applied, pace: null } : {});

export function connectInspector() {
  byId("inspect").addEventListener("click", () => switchTo(!isOn()));
  interview.changes.addEventListener("change", refresh);
  for (const id of ["concepts", "grammar"]) byId(id).addEventListener("toggle", refresh);
  settings.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = { tolerance: Number(settings.tolerance.value) || null, verify: settings.verify.value, pace: settings.pace.value };
    replay(chosen, "Settings applied.").catch((error) => report(sentence(error)));
  });
  byId("save-script").addEventListener("click", () => saveScript().catch((error) => report(sentence(error))));
  switchTo(Boolean(recall("inspector")));
  watch();
}

function switchTo(on) {
  byId("inspect").setAttribute("aria-checked", on);
  remember("inspector", on);
  refresh();
}

async function refresh() {
  const view = interview.view;
  const shown = isOn() && Boolean(view);
  byId("inspect").hidden = !view;
  byId("inspector").hidden = !shown;
  document.body.classList.toggle("inspecting", shown);
  if (!view) {
    showPanels(null);
    showProblems([]);
  }
  report();
  if (!shown) return;
  try {
    const [state, concepts, grammar] = await Promise.all([
      request(address()),
      ...["concepts", "grammar"].map((id) => view.signed_in && byId(id).open && request(address(`/${id}`))),
    ]);
    if (view !== interview.view) return;
    applied = state.settings;
    for (const name in applied) settings[name].value = applied[name] ?? "";
    byId("save-script").disabled = !view.signed_in;
    showPanels(state);
    if (concepts) showConcepts(concepts);
    if (grammar) showGrammar(grammar);
  } catch (error) {
    report(sentence(error));
  }
}

async function watch() {
  const view = interview.view;
  if (view && isOn() && byId("watch").checked && !document.hidden && !interview.busy) {
    try {
      const { problems, reloaded, edition } = await request(address("/reload"), {}, RELOAD_TIMEOUT_MS);
      // Another tab may have caused the reload.
      const edited = reloaded || (held?.id === view.id && held.edition !== edition);
      held = { id: view.id, edition: edited ? null : edition };
      if (view.id === interview.view?.id) {
        showProblems(problems);
        if (edited) await replay({}, "The domain was edited.");
      }
    } catch (error) {
      if (error.status) report(sentence(error));
    }
  }
  setTimeout(watch, WATCH_MS);
}

async function replay(chosen, occasion) {
  if (interview.busy) return;
  const { note } = await interview.replace(() => request(address("/replay"), chosen));
  report(`${occasion} ${note}`);
}

async function saveScript() {
  const { name, text, note } = await request(address("/script"));
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  report(note);
}
