// The result of a finished interview: the server's printable summary, in this page's style, and the downloads.

import { byId, element, fill, framed } from "./dom.js";
import { letterForm } from "./letter.js";

const WIDEST_DRAWING = 760;

export function showSummary(summary) {
  byId("summary").hidden = !summary;
  if (!summary) return fill(byId("summary"));
  fill(
    byId("summary"),
    element("h2", { id: "summary-heading", tabindex: -1 }, "Summary"),
    partsOf(summary.page),
    element("h3", {}, "Download"),
    summary.letter && letterForm(summary.letter),
    element("ul", { class: "downloads" }, summary.downloads.map(download)),
  );
}

/** The server has escaped all text in the page. */
function partsOf(page) {
  const { body } = new DOMParser().parseFromString(page, "text/html");
  const titleAndSources = "h1, h1 + p, tr > :nth-child(3)";
  for (const part of body.querySelectorAll(titleAndSources)) part.remove();
  for (const heading of body.querySelectorAll("h2")) heading.replaceWith(element("h3", {}, heading.textContent));
  body.querySelector("section")?.classList.add("outcome");
  for (const stem of body.querySelectorAll("th[colspan]")) stem.colSpan = 2;
  for (const working of body.querySelectorAll("details")) working.open = false;
  for (const figure of body.querySelectorAll("figure.pedigree, figure.narrow")) {
    const drawing = framed(figure.firstElementChild, "Pedigree of the relatives listed above");
    drawing.classList.add(figure.className);
    // With the page's widest column, a large family's labels would still be too small.
    if (figure.className === "pedigree" && drawing.firstElementChild.getAttribute("width") > WIDEST_DRAWING) drawing.classList.add("too-wide");
    figure.replaceWith(drawing);
  }
  return [...body.children];
}

function download({ title, url }) {
  return element("li", {}, element("a", { class: "button", href: url, download: "" }, title));
}
