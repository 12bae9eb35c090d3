// The lines of the conversation. Old lines are left in place, so a screen reader speaks only the new ones.

import { byId, element } from "./dom.js";

const SPEAKERS = { system: "Interviewer: ", user: "You: " };
const log = byId("transcript");

function line({ speaker, text, turn, emergency, parts }) {
  const looks = emergency ? { class: `line ${speaker} emergency`, role: "alert" } : { class: `line ${speaker}` };
  return element("p", { ...looks, "data-turn": turn }, element("span", { class: "unseen" }, SPEAKERS[speaker]), parts?.map(partOfReadBack) ?? text);
}

function partOfReadBack({ kind, heading, text, answer }) {
  return element("span", { class: `part ${kind}` }, heading && element("b", {}, heading), text, answer && element("b", {}, answer));
}

export function showTranscript(lines) {
  const wanted = lines.map(line);
  const shown = [...log.children];
  const firstChange = shown.findIndex((old, position) => !old.isEqualNode(wanted[position] ?? null));
  const kept = firstChange < 0 ? shown.length : firstChange;
  for (const old of shown.slice(kept)) old.remove();
  log.append(...wanted.slice(kept));
}

/** A reply that the server has not yet acknowledged. */
export function showUnsent(text = "") {
  byId("unsent").textContent = text;
  byId("unsent").hidden = !text;
  if (text) scrollToLatest();
}

/** What must be read, and is not in the transcript because the server could not store it or give it back. */
export function showAdvice(text = "") {
  if (byId("advice").textContent !== text) byId("advice").textContent = text;
  byId("advice").hidden = !text;
  if (text) scrollToLatest();
}

/** To the start of the latest prompt, which may be longer than the screen. */
export function scrollToLatest() {
  const latest = [byId("advice"), byId("unsent")].find((part) => !part.hidden) ?? log.lastElementChild;
  byId("conversation").scrollTop = (latest?.offsetTop ?? 0) - 8;
}

// A phone's keyboard, a notice or the inspector takes room away.
new ResizeObserver(scrollToLatest).observe(byId("conversation"));
