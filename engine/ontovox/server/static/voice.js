// Reads prompts aloud, on request. A voice that is not the device's own would send the words to a third party.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { notify } from "./notice.js";

const VOICES_PATIENCE_MS = 1500;
const NO_VOICE = "This device has no English voice of its own, so nothing is read aloud. Online voices are not used, as they would be sent your answers.";

const toggle = byId("aloud");
const isOn = () => toggle.getAttribute("aria-checked") === "true";

let latest = "";
let hushes = 0;

export function connectVoice() {
  toggle.hidden = !window.speechSynthesis;
  switchTo(Boolean(recall("aloud")));
  toggle.addEventListener("click", () => {
    switchTo(!isOn());
    speak(latest);
  });
  // The microphone would record the prompt with the answer.
  byId("microphone").addEventListener("click", hush);
  addEventListener("pagehide", hush);
}

function switchTo(on) {
  toggle.setAttribute("aria-checked", on);
  remember("aloud", on);
}

export function hush() {
  hushes += 1;
  window.speechSynthesis?.cancel();
}

export async function speak(text = "") {
  latest = text;
  hush();
  if (!isOn() || !text) return;
  const mine = hushes;
  const voice = await localVoice();
  if (mine !== hushes) return;
  if (!voice) {
    switchTo(false);
    return notify(NO_VOICE);
  }
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

/** Browsers list their voices some time after they are first asked for. */
async function localVoice() {
  const fitting = () => speechSynthesis.getVoices().filter((voice) => voice.localService && /^en\b/i.test(voice.lang.replace("_", "-")));
  if (!fitting().length) {
    await new Promise((resume) => {
      speechSynthesis.onvoiceschanged = () => fitting().length && resume();
      setTimeout(resume, VOICES_PATIENCE_MS);
    });
  }
  const voices = fitting();
  return voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang === navigator.language) ?? voices[0];
}
