// Puts the page together, and moves between the list of interviews and one of them.

import { connectComposer, draft, restoreDraft } from "./composer.js";
import { button, byId, element, fill } from "./dom.js";
import { chosenSettings, connectInspector } from "./inspector.js";
import * as interview from "./interview.js";
import { recall } from "./memory.js";
import { connectMicrophone } from "./microphone.js";
import { notify } from "./notice.js";
import { insist, sentence } from "./requests.js";
import { currentKey, enter, enterList, forget, note, visitAt, visits } from "./visits.js";
import { connectVoice } from "./voice.js";

const ON_TRIAL = "Nobody is enrolled yet, so this is a trial with a made-up patient.";
const LEAVE_INTERVIEW = "Leave this interview? Unless you keep it, you cannot come back to it.";
const LEAVE_RESULT = "Leave this result? Unless you keep it, you cannot come back to it, so download anything that you need first.";

let setup;
let starting = false;
/** The key of the visit on the screen. */
let showing = null;

async function begin(name) {
  if (starting) return;
  starting = true;
  notify();
  try {
    await interview.start(name, { ...chosenSettings(), trial: setup.trials.includes(name) });
  } catch (error) {
    await listDomains();
    notify(sentence(error), () => begin(name));
  }
  starting = false;
}

/** Somebody may have been enrolled since the list was last shown. */
async function listDomains() {
  const earlier = JSON.stringify(setup);
  setup = await insist("page/setup");
  if (JSON.stringify(setup) === earlier) return;
  const entry = ({ name, title }) =>
    element("li", {}, button(() => begin(name), title), setup.trials.includes(name) && element("p", { class: "quiet" }, ON_TRIAL));
  fill(byId("domains"), setup.domains.map(entry));
}

function listVisits() {
  const entry = ({ key, title, done }) => {
    const reopen = () => {
      enter(key);
      follow();
    };
    const drop = () => {
      forget(key);
      showList();
    };
    const dropping = button(drop, "Forget");
    dropping.setAttribute("aria-label", `Forget ${title}`);
    return element("li", {}, button(reopen, `${done ? "See the result" : "Go on"}: ${title}`), dropping);
  };
  fill(byId("kept").lastElementChild, visits().reverse().map(entry));
  byId("kept").hidden = !visits().length;
}

/** An interview with no answer in it is not worth keeping. */
function putAway() {
  const { view, busy } = interview;
  if (view?.turn === 0 && !busy && !draft()) forget(showing);
  else if (visitAt(showing)) note(showing, { draft: draft() });
  showing = null;
  interview.close();
  notify();
}

function showList() {
  putAway();
  listVisits();
  byId("picker").hidden = false;
  byId("picker-heading").focus();
}

async function choose() {
  showList();
  await listDomains();
  if (setup.domains.length === 1 && !interview.view) await begin(setup.domains[0].name);
}

function leave(choice) {
  if (choice === "leave") forget(showing);
  else if (choice !== "keep") return;
  enterList();
  choose();
}

function askToLeave() {
  const { done, turn, summary } = interview.view;
  if (done ? !summary : turn === 0 && !interview.busy) return leave("leave");
  byId("confirm-leave-question").textContent = done ? LEAVE_RESULT : LEAVE_INTERVIEW;
  byId("confirm-leave").returnValue = "";
  byId("confirm-leave").showModal();
}

function onChange() {
  const { view } = interview;
  document.title = byId("title").textContent = view?.title ?? "Ontovox";
  byId("leave").hidden = !view;
  if (!view) return;
  if (!currentKey()) enter();
  showing = currentKey();
  note(showing, { id: view.id, title: view.title, done: view.done });
}

/** Shows what the browser's history now points at. */
async function follow() {
  const visit = visitAt(currentKey());
  byId("confirm-leave").close("stay");
  if (!visit) {
    history.replaceState(null, "");
    return showList();
  }
  putAway();
  await resume(visit.id);
  if (visit.draft && interview.view?.id === visit.id) restoreDraft(visit.draft);
}

async function resume(id) {
  try {
    await interview.open(id);
  } catch (error) {
    if (error.status >= 500) return notify(sentence(error), () => resume(id));
    forget(currentKey());
    history.replaceState(null, "");
    await choose();
    notify(`The earlier interview could not be opened. ${sentence(error)}`);
  }
}

async function setUp() {
  await listDomains();
  interview.changes.addEventListener("change", onChange);
  addEventListener("popstate", follow);
  byId("leave").addEventListener("click", askToLeave);
  byId("confirm-leave").addEventListener("close", (event) => leave(event.target.returnValue));
  connectComposer(interview.answer);
  connectMicrophone(setup.speech, () => interview.busy, interview.answerAloud);
  connectVoice();
  if (setup.inspector) connectInspector();
  const id = recall("dialogue");
  if (!id) return visits().length || currentKey() ? follow() : choose();
  const own = visits().find((visit) => visit.id === id);
  if (own && own.key !== currentKey()) enter(own.key);
  await resume(id);
}

setUp().catch((error) => notify(sentence(error), () => location.reload()));
