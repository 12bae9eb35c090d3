// Puts the page together, and moves between the list of interviews and one of them.

import { connectComposer } from "./composer.js";
import { button, byId, element, fill } from "./dom.js";
import { chosenSettings, connectInspector } from "./inspector.js";
import * as interview from "./interview.js";
import { recall } from "./memory.js";
import { connectMicrophone } from "./microphone.js";
import { notify } from "./notice.js";
import { insist, sentence } from "./requests.js";

let domains = [];
let starting = false;

async function begin(name) {
  if (starting) return;
  starting = true;
  notify();
  await interview.start(name, chosenSettings()).catch((error) => notify(sentence(error), () => begin(name)));
  starting = false;
}

async function choose() {
  interview.close();
  notify();
  if (domains.length === 1) return begin(domains[0].name);
  byId("picker").hidden = false;
  byId("picker-heading").focus();
}

function leave() {
  const { done, turn } = interview.view;
  if (done || (turn === 0 && !interview.busy)) return choose();
  byId("confirm-leave").returnValue = "";
  byId("confirm-leave").showModal();
}

function showHeading() {
  document.title = byId("title").textContent = interview.view?.title ?? "Ontovox";
  byId("leave").hidden = !interview.view;
}

async function resume(id) {
  try {
    await interview.open(id);
  } catch (error) {
    if (error.status >= 500) throw error;
    await choose();
    notify(`The earlier interview could not be opened. ${sentence(error)}`);
  }
}

async function setUp() {
  const setup = await insist("page/setup");
  domains = setup.domains;
  fill(byId("domains"), domains.map(({ name, title }) => element("li", {}, button(() => begin(name), title))));
  interview.changes.addEventListener("change", showHeading);
  byId("leave").addEventListener("click", leave);
  byId("confirm-leave").addEventListener("close", (event) => event.target.returnValue === "leave" && choose());
  connectComposer(interview.answer);
  connectMicrophone(setup.speech, () => interview.busy, interview.answerAloud);
  if (setup.inspector) connectInspector();
  await (recall("dialogue") ? resume(recall("dialogue")) : choose());
}

setUp().catch((error) => notify(sentence(error), () => location.reload()));
