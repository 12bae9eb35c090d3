// A question that lists findings, as tick boxes.

import { byId, element, fill } from "./dom.js";

const list = byId("ticks");
const boxes = () => [...list.querySelectorAll("input")];

let shownFor = null;
let words = {};

/** What the ticks say, in the server's words. Undefined if there are none. */
export const tickedWords = () => words[boxes().flatMap((box, place) => (box.checked ? place : [])).join()];

export const firstTick = () => boxes()[0];

/** Ticks belong to one turn, so none is carried over to the next question. */
export function showTicks({ id, turn, ticks }) {
  if (shownFor === (shownFor = `${id} ${turn}`)) return;
  words = ticks?.words ?? {};
  list.hidden = byId("send-ticks").hidden = !ticks;
  fill(list.lastElementChild, ticks?.options.map((option) => element("label", {}, element("input", { type: "checkbox" }), option)));
}
