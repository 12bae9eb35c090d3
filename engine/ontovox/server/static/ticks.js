// A question that lists findings, or takes several options, as tick boxes.

import { byId, element, fill } from "./dom.js";

const list = byId("ticks");
const boxes = () => [...list.querySelectorAll("input")];

let shownFor = null;
let shown = null;

/** What the ticks say, in the server's words. Undefined if there are none. */
export function tickedWords() {
  const places = boxes().flatMap((box, place) => (box.checked ? place : []));
  if (!places.length) return undefined;
  return shown.words ? shown.words[places.join()] : places.map((place) => shown.options[place]).join(shown.between);
}

export const firstTick = () => boxes()[0];

/** Ticks belong to one turn, so none is carried over to the next question. */
export function showTicks({ id, turn, ticks }) {
  if (shownFor === (shownFor = `${id} ${turn}`)) return;
  shown = ticks;
  byId("unticked").hidden = !ticks?.words;
  list.hidden = byId("send-ticks").hidden = !ticks;
  fill(list.lastElementChild, ticks?.options.map((option) => element("label", {}, element("input", { type: "checkbox" }), option)));
}
