// The line that tells the respondent what went wrong.

import { byId } from "./dom.js";

export function notify(text = "", onRetry = null) {
  if (byId("notice-text").textContent !== text) byId("notice-text").textContent = text;
  byId("notice").classList.toggle("shown", Boolean(text));
  byId("retry").hidden = !onRetry;
  byId("retry").onclick = onRetry;
}
