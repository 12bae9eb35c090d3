// One dialogue at a time. The server holds it; the page shows the server's view and keeps only its id.

import { clearDraft, focusComposer, releaseDraft, restoreDraft, showComposer } from "./composer.js";
import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { discardRecording } from "./microphone.js";
import { notify } from "./notice.js";
import { insist, sentence } from "./requests.js";
import { showStatus } from "./status.js";
import { showSummary } from "./summary.js";
import { scrollToLatest, showAdvice, showTranscript, showUnsent } from "./transcript.js";
import { hush, speak } from "./voice.js";

const MASK = "****";
const RECOGNITION_TIMEOUT_MS = 120_000;
const VIEW_PATIENCE_MS = 1500;
const HELD = "The answer in the box has not been sent. Send it if it answers this question, or type over it.";
const ENDED = "The clinic has ended this session. Your last reply was not saved as a reading.";
const UNREACHED = "Your answer may not have been saved, and nobody may have been told. If you need urgent help, call the emergency services.";

/** Sends "change" whenever `view` does. */
export const changes = new EventTarget();
export let view = null;
export let busy = false;
/** A dialogue that arrives after the respondent has moved on is not shown. */
let closings = 0;

const fetchView = (id) => insist(`page/dialogues/${encodeURIComponent(id)}`);

export async function start(domain, settings) {
  const { id } = await insist("api/dialogues", { domain, ...settings });
  clearDraft();
  await open(id);
}

/** Shows a dialogue, and sends the answer that a reload interrupted. */
export async function open(id) {
  const unsent = recall("unsent");
  const mine = closings;
  const latest = await fetchView(id);
  if (mine !== closings) return;
  show(latest);
  if (view.done) focusResult();
  else focusComposer();
  remember("unsent", null);
  if (unsent?.id === id && unsent.turn === view.turn && !view.done) answer(unsent.text);
}

/** Moves to the dialogue that `make` gives. No answer is taken meanwhile, as it would go to the old one. */
export async function replace(make) {
  const old = view;
  busy = true;
  try {
    const made = await make();
    const latest = await fetchView(made.id);
    if (view === old) show(latest);
    return made;
  } finally {
    busy = false;
    releaseDraft();
  }
}

export function close() {
  for (const name of ["dialogue", "unsent"]) remember(name, null);
  clearDraft();
  discardRecording();
  speak();
  closings += 1;
  view = null;
  busy = false;
  showStatus(null);
  showTranscript([]);
  showUnsent();
  showAdvice();
  showSummary(null);
  byId("conversation").hidden = byId("composer").hidden = true;
  changes.dispatchEvent(new Event("change"));
}

export function answer(text) {
  if (busy) return false;
  const { id, turn, signed_in } = view;
  if (signed_in) remember("unsent", { id, turn, text });
  const giveBack = () => signed_in && restoreDraft(text);
  deliver(signed_in ? text : MASK, (onLost) => insist(`api/dialogues/${id}/replies`, { text, turn }, undefined, onLost), giveBack);
  return true;
}

export function answerAloud(wav) {
  const { id, turn } = view;
  deliver("Recognising…", (onLost) => insist(`api/dialogues/${id}/audio?turn=${turn}`, wav, RECOGNITION_TIMEOUT_MS, onLost));
}

/** A reply names the turn that it answers, so sending it twice cannot apply it twice. */
async function deliver(shown, send, onRefusal) {
  const answered = view;
  busy = true;
  discardRecording();
  hush();
  notify();
  showUnsent(shown);
  showAdvice();
  let advised = false;
  const advise = (text) => {
    if (view !== answered) return;
    if (text !== byId("advice").textContent) speak(text);
    showAdvice(text);
  };
  // A later try may know less of the dialogue than an earlier one, and must not take its advice away.
  const onLost = ({ say, advice }) => {
    if (advice || !advised) advise(say ?? UNREACHED);
    advised ||= Boolean(advice);
  };
  const sent = await send(onLost).catch((error) => error);
  const refusal = sent instanceof Error ? sent : null;
  if (refusal?.say) advise(refusal.say);
  // The store may fail between taking the answer and giving back the transcript.
  const showPrompt = () => refusal || advise(sent.turn.say);
  const waiting = setTimeout(showPrompt, VIEW_PATIENCE_MS);
  const latest = await fetchView(answered.id).catch((error) => error);
  clearTimeout(waiting);
  if (view !== answered) return;
  if (latest instanceof Error) showPrompt();
  else if (!refusal) showAdvice();
  remember("unsent", null);
  busy = false;
  showUnsent();
  const failure = refusal ?? (latest instanceof Error && latest);
  if (!(latest instanceof Error)) show(latest);
  const isHeld = releaseDraft() && !view.done;
  if (refusal) onRefusal?.();
  if (refusal && view.ended_by_clinic) notify(ENDED);
  else if (refusal && view.turn !== answered.turn) notify("That question had already been answered, so your answer was not used.");
  else if (failure) notify(sentence(failure));
  else if (isHeld) notify(HELD);
}

function show(latest) {
  const justEnded = latest.done && view?.id === latest.id && !view.done;
  if (view?.id !== latest.id) {
    discardRecording();
    showAdvice();
  }
  const isNews = view?.id !== latest.id || view.turn !== latest.turn;
  view = latest;
  remember("dialogue", view.id);
  byId("picker").hidden = true;
  byId("conversation").hidden = false;
  showTranscript(view.transcript);
  showStatus(view);
  showComposer(view);
  if (isNews) speak(view.aloud);
  showSummary(view.summary);
  notify(view.notice && sentence({ message: view.notice }));
  changes.dispatchEvent(new Event("change"));
  scrollToLatest();
  if (justEnded) focusResult();
}

function focusResult() {
  (byId("summary-heading") ?? byId("leave")).focus({ preventScroll: true });
}
