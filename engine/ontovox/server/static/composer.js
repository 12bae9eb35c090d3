// Where the respondent answers: the box, its masked twin for a PIN, the options, tick boxes and quick answers.

import { button, byId, fill } from "./dom.js";
import { recall, remember } from "./memory.js";
import { firstOption, isOption, showOptions } from "./options.js";
import { firstTick, showTicks, tickedWords } from "./ticks.js";

const form = byId("composer");
const open = byId("reply");
const masked = byId("pin");
const quick = byId("quick");
const box = () => (masked.hidden ? open : masked);
const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

let send;
let mayKeepDraft = false;
let ending = null;

/** `onAnswer` returns false if it cannot take an answer yet. */
export function connectComposer(onAnswer) {
  send = onAnswer;
  open.value = recall("draft") ?? "";
  open.addEventListener("input", () => remember("draft", mayKeepDraft && open.value));
  // A key that is held down would answer one question after another.
  for (const group of [quick, byId("options")]) {
    group.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // Anything typed beside the ticks stays in the box, to be sent next.
    if (tickedWords()) send(tickedWords());
    else sendTyped();
  });
  form.addEventListener("input", enableAnswers);
  byId("way-back").addEventListener("click", (event) => event.detail > 1 || pick("go back"));
  byId("send-ticks").addEventListener("click", () => send(tickedWords()));
  byId("send-all").addEventListener("click", () => sendTyped((text) => `${text.replace(/[\s.,;]+$/, "")}. ${ending}`));
}

function sendTyped(complete = (text) => text) {
  const text = box().value.trim();
  if (text && send(complete(text))) clearDraft();
  else if (text) hold(true);
  box().focus();
}

/** A button's answer takes the place of whatever was being typed. */
function pick(answer) {
  if (send(answer)) clearDraft();
}

/** An answer that came too early is for a question not yet seen. It waits, and nothing can be typed on to its end. */
function hold(on) {
  open.readOnly = masked.readOnly = on;
  byId("send").textContent = on ? "Wait" : "Send";
}

/** Whether an answer was waiting. It is selected, so that a new one replaces it. */
export function releaseDraft() {
  const wasHeld = open.readOnly && Boolean(box().value);
  hold(false);
  if (wasHeld) box().select();
  return wasHeld;
}

/** A quick answer would contradict the ticks. */
function enableAnswers() {
  byId("send-ticks").disabled = !tickedWords();
  byId("send-all").disabled = !open.value.trim();
  for (const answer of quick.children) answer.disabled = Boolean(tickedWords());
}

export function showComposer(view) {
  const focused = document.activeElement;
  const wasInside = form.contains(focused);
  form.hidden = view.done;
  // Before sign-in, anything typed may be the PIN.
  mayKeepDraft = view.signed_in;
  // What was typed ahead of the PIN question must not come back unmasked after it.
  if (open.hidden !== view.asks_pin) [open.value, masked.value] = ["", view.asks_pin ? open.value : ""];
  byId("way-back").textContent = view.way_back ?? "";
  byId("way-back").hidden = !view.way_back;
  open.hidden = view.asks_pin;
  masked.hidden = !view.asks_pin;
  byId("hint").hidden = !view.signed_in;
  showQuickAnswers(view.quick);
  showTicks(view);
  showOptions(view, pick);
  ending = view.ending;
  byId("send-all").hidden = !ending;
  enableAnswers();
  const lostFocus = wasInside && (!focused.isConnected || focused.hidden || focused.disabled);
  const boxChanged = focused.hidden && [open, masked].includes(focused);
  if (lostFocus && (hasKeyboard() || boxChanged)) (firstTick() ?? firstOption() ?? box()).focus();
}

function showQuickAnswers(answers) {
  const old = new Map([...quick.children].map((shown) => [shown.textContent, shown]));
  if (answers.join() === [...old.keys()].join()) return;
  // The second click of a double click would answer a question that has not been read.
  fill(quick, answers.map((answer) => button((event) => event.detail > 1 || pick(answer), answer)));
}

/** A phone's keyboard would cover the options. */
export function focusComposer() {
  if (hasKeyboard() || !firstOption()) box().focus({ preventScroll: true });
}

export const draft = () => (mayKeepDraft ? open.value : "");

export function clearDraft() {
  hold(false);
  open.value = masked.value = "";
  remember("draft", null);
}

/** Gives back an answer that was not taken. */
export function restoreDraft(text) {
  if (text !== tickedWords() && !isOption(text)) open.value ||= text;
  remember("draft", draft());
  enableAnswers();
}
