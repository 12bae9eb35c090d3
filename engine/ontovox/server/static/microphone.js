// Records a spoken answer. The browser's own recogniser is never used, as it may send the voice to a third party.

import { byId } from "./dom.js";
import { notify } from "./notice.js";
import { asWav } from "./wav.js";

const LONGEST_SECONDS = 30;
const OBSTACLES = {
  NotAllowedError: "This page is not allowed to use the microphone. Allow it in your browser, or type your answer.",
  NotFoundError: "No microphone was found. Please type your answer.",
};

const toggle = byId("microphone");
const [status, discard] = byId("listening").children;

/** The recording under way. Its recorder is missing while the browser asks for permission. */
let take = null;

export function connectMicrophone(speechInstalled, isBusy, onRecording) {
  toggle.addEventListener("click", () => {
    if (take) take.recorder?.stop();
    else if (!speechInstalled) {
      notify("This server cannot take spoken answers: its speech extra is missing (pip install 'ontovox[speech]'). Please type your answer.");
    } else if (!navigator.mediaDevices) notify("Browsers allow the microphone only over HTTPS. Please type your answer.");
    else if (!isBusy()) record(onRecording);
  });
  byId("composer").addEventListener("submit", () => take?.recorder?.stop());
  discard.addEventListener("click", () => {
    discardRecording();
    toggle.focus();
  });
  addEventListener("keydown", (event) => event.key === "Escape" && discardRecording());
}

export function discardRecording() {
  const recorder = take?.recorder;
  take = null;
  recorder?.stop();
  show(false);
}

async function record(onRecording) {
  const mine = (take = {});
  let stream;
  notify();
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    const recording = take === mine && (await capture(stream, mine));
    const wav = take === mine && (await asWav(recording));
    if (take === mine) onRecording(wav);
  } catch (error) {
    notify(OBSTACLES[error.name] ?? "Nothing could be recorded. Try again, or type your answer.");
  } finally {
    stream?.getTracks().forEach((track) => track.stop());
    if (take === mine) discardRecording();
  }
}

function capture(stream, mine) {
  return new Promise((resolve, reject) => {
    mine.recorder = new MediaRecorder(stream, { audioBitsPerSecond: 128_000 });
    mine.recorder.ondataavailable = (event) => resolve(event.data);
    mine.recorder.onerror = (event) => reject(event.error);
    mine.recorder.start();
    show(true);
    // Half a sentence can mean the opposite of the whole, so an answer that runs over is not sent.
    setTimeout(() => {
      if (take !== mine || mine.recorder.state !== "recording") return;
      discardRecording();
      notify(`A spoken answer lasts at most ${LONGEST_SECONDS} seconds. That one was not sent; please say it in parts.`);
    }, 1000 * LONGEST_SECONDS);
  });
}

function show(recording) {
  byId("composer").classList.toggle("recording", recording);
  toggle.setAttribute("aria-label", recording ? "Stop and send" : "Speak your answer");
  status.textContent = recording ? "Listening. Press the red button to send." : "";
  discard.hidden = !recording;
}
