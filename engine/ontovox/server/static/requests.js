// Talking to the server.

import { notify } from "./notice.js";

const TIMEOUT_MS = 30_000;
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;
const UNAVAILABLE = [429, 502, 503, 504];

/** The server said no. `say` is for the respondent, and may hold advice. */
class Refusal extends Error {
  constructor(cause, status, { say, advice } = {}) {
    super(cause);
    Object.assign(this, { status, say, advice });
  }
}

/** No answer came, so the request may or may not have been carried out. */
class Lost extends Refusal {}

/** With a body, a POST: a Blob as it is, anything else as JSON. */
export async function request(path, body, timeout) {
  return (await exchange(path, body, timeout)).content;
}

/** An export, with the notes that come with it. */
export async function fetchFile(path, body) {
  const { text, headers } = await exchange(path, body);
  const file = new Blob([text], { type: headers.get("Content-Type") });
  const name = headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
  return { file, name, notes: JSON.parse(headers.get("Ontovox-Notes") ?? "[]") };
}

async function exchange(path, body, timeout = TIMEOUT_MS) {
  const options = { signal: AbortSignal.timeout(timeout), cache: "no-store" };
  if (body instanceof Blob) Object.assign(options, { method: "POST", body });
  else if (body) {
    Object.assign(options, { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
  }
  let response, text;
  try {
    response = await fetch(path, options);
    text = await response.text();
  } catch {
    throw new Lost("the server cannot be reached");
  }
  const content = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  const { ok, status } = response;
  if (UNAVAILABLE.includes(status)) throw new Lost("the server is not available", status, content);
  if (!ok) throw new Refusal(content.error ?? `the server answered with error ${status}`, status, content);
  return { content, text, headers: response.headers };
}

/** Repeats a request until an answer comes. Only for requests that are safe to repeat. */
export async function insist(path, body, timeout, onLost) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      const content = await request(path, body, timeout);
      if (pause > FIRST_PAUSE_MS) notify();
      return content;
    } catch (error) {
      if (!(error instanceof Lost)) throw error;
      onLost?.(error);
    }
    await new Promise((resume) => {
      notify("The connection is lost. This page will keep trying.", resume);
      setTimeout(resume, pause);
    });
  }
}

export function sentence(error) {
  return `${error.message[0].toUpperCase()}${error.message.slice(1)}`.replace(/[^.?']$/, "$&.");
}
