// Above the conversation: whether it is a trial, and how far along it is.

import { byId } from "./dom.js";

export function showStatus(view) {
  const { trial, progress, signed_in, done } = view ?? {};
  byId("trial").hidden = !trial;
  byId("trial").lastElementChild.textContent = trial && !signed_in && !done ? `Sign in as the made-up patient ${trial.patient}, with PIN ${trial.pin}.` : "";
  byId("status-bar").hidden = !view;
  byId("progress").hidden = !progress;
  const [words, bar] = byId("progress").children;
  words.textContent = progress?.text ?? "";
  bar.value = progress?.share ?? 0;
}
