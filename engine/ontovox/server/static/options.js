// A question's options as buttons: a rating in a row, and long options one below another.

import { button, byId, fill } from "./dom.js";

const LONGEST_POINT = 3;
const LONGEST_SHORT = 24;
const MOST_STACKED = 7;
const group = byId("options");

let shown = [];

export const firstOption = () => group.firstElementChild;
export const isOption = (text) => shown.includes(text);

/** The buttons stay while the options do, so the keyboard keeps its place from one question of a run to the next. */
export function showOptions({ options = [] }, send) {
  if (JSON.stringify(options) === JSON.stringify(shown)) return;
  shown = options;
  const points = options.filter((option) => option.length <= LONGEST_POINT && /^\d+$/.test(option));
  const isLong = options.some((option) => option.length > LONGEST_SHORT);
  group.hidden = !options.length;
  if (points.length * 2 > options.length && !isLong) group.className = "row";
  else group.className = options.length > MOST_STACKED ? "many" : isLong ? "long" : "";
  // The second click of a double click would answer a question that has not been read.
  fill(group, options.map((option) => button((event) => event.detail > 1 || send(option), option)));
}
