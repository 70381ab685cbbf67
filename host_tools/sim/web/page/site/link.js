// The way to a box that runs in this page, on MicroPython's WebAssembly build.

import "./app.js";
import { fetched } from "./loading.js";
import { loadMicroPython } from "./micropython.js";
import { Saves } from "./saves.js";
import { Stopped } from "./stopped.js";

export const IS_SITE = true;

const PACKAGE = "/lib/sim";

const firstGesture = new Promise((resolve) => {
  for (const type of ["pointerdown", "keydown", "click"]) {
    addEventListener(type, resolve, { capture: true, once: true });
  }
});

/** From a host that does not know the type of a .wasm file, the loader would fetch it twice. */
async function interpreterAddress() {
  const bytes = await (await fetched("micropython.wasm")).arrayBuffer();
  return URL.createObjectURL(new Blob([bytes], { type: "application/wasm" }));
}

/** Builds the box, switched off, with the firmware and the saves on its flash. */
async function build(saves) {
  const [python, { modules, pins, blocks, flash, speech }] = await Promise.all([
    interpreterAddress().then((url) => loadMicroPython({ url })),
    fetched("box.bin").then(({ body }) =>
      new Response(body.pipeThrough(new DecompressionStream("deflate"))).json(),
    ),
  ]);
  for (const folder of ["board", "web"]) python.FS.mkdirTree(`${PACKAGE}/${folder}`);
  for (const [name, source] of Object.entries(modules)) {
    python.FS.writeFile(`${PACKAGE}/${name}`, source);
  }
  const seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 2;
  const { BrowserBox } = python.pyimport("sim.web.in_browser");
  const box = BrowserBox(JSON.stringify(pins), blocks, seed);
  for (const [path, hex] of Object.entries({ ...saves, ...flash })) box.write(path, hex);
  addSpeech(python, box, speech).catch(console.warn); // The box plays on without it.
  return box;
}

/** The speech is most of the flash. It waits for a gesture, before which a browser is silent. */
async function addSpeech(python, box, parts) {
  await firstGesture;
  for (const [path, address] of parts) {
    const bytes = new Uint8Array(await (await fetched(address)).arrayBuffer());
    python.FS.writeFile("/tmp/part", bytes);
    box.copy("/tmp/part", path);
  }
}

/** In the studio's frame, the box starts with the deck that is being tried, and keeps nothing. */
function trialSaves() {
  const files = window.frameElement?.trialFiles;
  return files && { files, warning: "", keep() {} };
}

/** Returns the function that steps the box. */
export async function connect() {
  const saves = trialSaves() ?? new Saves();
  const box = await build(saves.files);
  const step = box.step; // Each look-up would leave a proxy for the collectors.
  const stepped = (request) => {
    if (saves.takenOver) throw new Stopped("stopped.tab");
    const view = JSON.parse(step(JSON.stringify(request)));
    saves.keep(view.changes);
    return { ...view, warning: saves.warning };
  };
  // Once the first step has switched the box on, the studio plays it up to the author's cards.
  let leadIn = window.frameElement?.leadIn;
  return (request) => {
    const [view, lead] = [stepped(request), leadIn];
    leadIn = null;
    return lead ? lead(stepped) : view;
  };
}
