// The form for a letter. What is typed in it goes in the body of one request, and is kept nowhere.

import { element } from "./dom.js";
import { fetchFile, sentence } from "./requests.js";

const PARTIES = {
  About: { "patient.name": "Name", "patient.born": "Date of birth", "patient.id": "Identifier", "patient.contact": "Address or contact" },
  From: { "referrer.name": "Name", "referrer.id": "Identifier", "referrer.contact": "Address or contact" },
  To: { "to.name": "Name", "to.contact": "Address or contact" },
};

export function letterForm(url) {
  const status = element("p", { class: "warning", role: "status" });
  const form = element(
    "form",
    { method: "post", autocomplete: "off" },
    element("p", { class: "quiet" }, "These are not stored. What you leave empty is a line to write on."),
    Object.entries(PARTIES).map(([party, fields]) =>
      element("fieldset", {}, element("legend", {}, party), Object.entries(fields).map(field)),
    ),
    element("button", { class: "primary" }, "Download the letter"),
    status,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const { file, name, notes } = await fetchFile(url, { details: Object.fromEntries(new FormData(form)) });
      const link = element("a", { href: URL.createObjectURL(file), download: name });
      link.click();
      URL.revokeObjectURL(link.href);
      status.textContent = notes.join(" ");
    } catch (error) {
      status.textContent = sentence(error);
    }
  });
  return element("details", { id: "letter" }, element("summary", {}, "Letter to send"), form);
}

function field([name, label]) {
  const input = name.endsWith(".contact")
    ? element("textarea", { name, rows: 2 })
    : element("input", { name, type: name.endsWith(".born") ? "date" : "text" });
  return element("label", {}, label, input);
}
