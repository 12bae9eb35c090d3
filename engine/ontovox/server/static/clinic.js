// Keeps the clinic's alerts up to date, and shows only the fields of the services that are ticked.

const EVERY_MS = 5000, PATIENCE_MS = 15000;
const byId = (id) => document.getElementById(id);
const title = document.title;
let checkedAt = new Date();

// A call that has not changed keeps its element, and so the focus. One that has changed loses the focus, so that
// Enter cannot acknowledge what has not been read.
function showCalls(list, fresh) {
  const calls = [...fresh.children].map((call) => {
    const old = byId(call.id);
    if (old?.isEqualNode(call)) return old;
    const [typed, box] = [old, call].map((each) => each?.querySelector("[name=by]"));
    if (typed && box) box.value = typed.value;
    return call;
  });
  for (const old of [...list.children]) if (!calls.includes(old)) old.remove();
  calls.forEach((call, place) => list.children[place] === call || list.insertBefore(call, list.children[place] ?? null));
}

function showTitle() {
  const waiting = byId("waiting").textContent.trim();
  document.title = waiting ? `(${waiting}) ${title}` : title;
  return waiting;
}

async function refresh() {
  try {
    const address = `${location.origin}/clinic/live?${byId("alerts")?.dataset.query ?? ""}`;
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (byId("alerts")) showCalls(document.querySelector(".alerts"), fresh.querySelector(".alerts"));
    for (const id of ["waiting", "more-alerts"]) {
      const [old, part] = [byId(id), fresh.getElementById(id)];
      if (!old || old.isEqualNode(part)) continue;
      old.replaceChildren(...part.childNodes);
      if (id === "waiting") byId("news").textContent = `Alerts to acknowledge: ${showTitle() || "none"}.`;
    }
    checkedAt = new Date();
    byId("stale").textContent = "";
  } catch {
    byId("stale").textContent ||= `New alerts are not being shown. The last check was at ${checkedAt.toLocaleTimeString()}. Still trying.`;
  }
  setTimeout(refresh, EVERY_MS);
}

function showFields() {
  const ticked = [...document.querySelectorAll("[name=domain]:checked")].map((box) => box.value);
  for (const label of document.querySelectorAll("[data-services]")) {
    label.hidden = label.control.disabled = !JSON.parse(label.dataset.services).some((name) => ticked.includes(name));
  }
}

addEventListener("change", showFields);
addEventListener("pageshow", showFields);
showFields();
showTitle();
setTimeout(refresh, EVERY_MS);
