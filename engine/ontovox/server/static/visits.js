// The interviews that this tab can go back to. The browser's history holds only their keys, so a forgotten one is gone.

import { recall, remember } from "./memory.js";

export const visits = () => recall("visits") ?? [];
export const visitAt = (key) => visits().find((visit) => visit.key === key);
export const currentKey = () => history.state?.visit;

export function forget(key) {
  remember("visits", visits().filter((visit) => visit.key !== key));
}

export function note(key, details) {
  const visit = { ...visitAt(key), key, ...details };
  forget(key);
  remember("visits", [...visits(), visit]);
}

/** Gives an interview a place in the history, after the list's. */
export function enter(key = `${Date.now()} ${Math.random()}`) {
  history.pushState({ visit: key }, "");
}

export function enterList() {
  history.pushState(null, "");
}
