// Recording a card in the author's own voice, and hearing it as the box will play it.

import { say } from "../words.js";
import { addressOf } from "./files.js";
import { byId, glass, showDialog } from "./parts.js";
import { asRecording, asTheBoxPlays, recording } from "./sounds.js";

const dialog = byId("recorder");
const player = dialog.querySelector("audio");
const TROUBLES = { NotAllowedError: "blocked", NotFoundError: "no_microphone" };

/**
 * `present` is the card's recording, if it has one, and `frame` its picture. Gives a File, "" for
 * no recording, or null if the author leaves it as it is.
 */
export async function recordSound(present, frame = "") {
  const { LIMIT_S } = await recording();
  let [choice, take, microphone] = [null, null, null];

  const show = (status) => {
    byId("recorder-status").textContent = status;
    const key = microphone ? "stop" : take || present ? "again" : "record";
    byId("record").textContent = say(`recorder.${key}`);
    byId("record").className = microphone ? "recording" : take ? "" : "main";
    byId("listen").hidden = Boolean(microphone) || !(take || present);
    byId("use-recording").hidden = Boolean(microphone) || !take;
    byId("use-no-sound").hidden = !present;
  };
  const listen = async () => {
    player.src = addressOf(await asTheBoxPlays(take?.heard ?? present));
    if (dialog.open) await player.play().catch(console.warn); // A second press interrupts the first.
  };
  const tryOut = async (file) => {
    try {
      // The deck is given the file as it came, so that it keeps just what is heard here.
      take = { heard: await asRecording(file), file };
    } catch (error) {
      return show(error.message);
    }
    show(say("recorder.heard"));
    await listen();
  };
  const record = async () => {
    player.pause();
    byId("record").disabled = true; // While the browser asks for the microphone.
    try {
      microphone = await startMicrophone(LIMIT_S);
    } catch (error) {
      return show(say(`recorder.${isSecureContext ? (TROUBLES[error.name] ?? "busy") : "https"}`));
    } finally {
      byId("record").disabled = false;
    }
    if (!dialog.open) return microphone.stop();
    show(say("recorder.speak"));
    const file = await microphone.recorded;
    microphone = null;
    if (dialog.open) await tryOut(file);
  };

  byId("recorded-card").replaceChildren(glass(frame));
  byId("record").onclick = () => (microphone ? microphone.stop() : record());
  byId("listen").onclick = listen;
  byId("use-recording").onclick = () => {
    choice = new File([take.file], take.file.name, { type: "audio/*" });
    dialog.close();
  };
  byId("use-no-sound").onclick = () => {
    choice = "";
    dialog.close();
  };
  byId("use-sound-file").onclick = () => byId("sound-file").click();
  byId("sound-file").onchange = ({ target }) => {
    if (target.files[0]) tryOut(target.files[0]);
    target.value = "";
  };
  show(say("recorder.how", { most: LIMIT_S }));
  await showDialog(dialog);
  microphone?.stop();
  player.pause();
  return choice;
}

/** Gives `stop`, and the promise of the file that is `recorded`. It stops by itself at the limit. */
async function startMicrophone(limitS) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const stop = () => recorder.stop();
  const timer = setTimeout(stop, (limitS - 0.5) * 1000);
  const recorded = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      clearTimeout(timer);
      for (const track of stream.getTracks()) track.stop();
      resolve(new File([data], "voice"));
    };
  });
  recorder.start();
  return { stop, recorded };
}
