// Building elements. A string always becomes a text node, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
}

export function button(onClick, ...children) {
  const made = element("button", { type: "button" }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

export function table(headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map(([name, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, name), cells.map((cell) => element("td", {}, cell))),
  );
  return element("table", {}, element("thead", {}, head), element("tbody", {}, body));
}

/** A box that may scroll, and so must be within reach of the keyboard. */
export function scrolling(label, kind, ...children) {
  return element("div", { class: kind, tabindex: 0, role: "group", "aria-label": label }, ...children);
}

/** One of the server's own drawings, in which it has escaped every name. */
export function drawing(source, label) {
  return framed(new DOMParser().parseFromString(source, "image/svg+xml").documentElement, label);
}

export function framed(svg, label) {
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", label);
  const box = scrolling("Drawing", "drawing", svg);
  box.style.setProperty("--width", `${svg.getAttribute("width")}px`);
  return box;
}
