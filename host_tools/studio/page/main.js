// The studio: the first screen, the class report, or the deck whose id follows the # of the address.

import { chooseLanguage, language, languages, say } from "../words.js";
import { whyFailed } from "./causes.js";
import { binnedDecks, deckWith, library, openLibrary, storageTrouble } from "./decks.js";
import { Editor } from "./editor.js";
import { columnFor, isLitter, readFolder } from "./files.js";
import { deckOfFiles, isSavedDeck } from "./opening.js";
import { byId, make, tell } from "./parts.js";
import { bridge, whyUnstarted } from "./python.js";
import { refreshReport, reportOn } from "./report.js";
import { layOutStart, showDecks } from "./start.js";

let editor = null;

/** Shows what the address names, as it now stands. */
function show() {
  const deck = deckWith(location.hash.slice(1));
  if (deck !== editor?.deck) {
    editor?.close();
    editor = deck ? new Editor(deck) : null;
  }
  const screen = editor ? "editor" : isAtReport() ? "report" : "start";
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== screen;
  byId("back").hidden = screen === "start";
  if (editor) editor.show();
  else showDecks();
}

const isAtReport = () => location.hash === "#report";

function open(deck) {
  if (!deck) return;
  tell("");
  history.pushState(null, "", `#${deck.id}`);
  show();
  scrollTo(0, 0);
  // On a touch screen the keyboard would hide the deck.
  if (matchMedia("(pointer: fine)").matches) byId("titles").querySelector("input").select();
}

/** Backups go to the report, pictures and recordings to the open deck. The rest makes a deck. */
async function openFiles(files, folderEntries = [], target = document.body) {
  try {
    const folders = await Promise.all(folderEntries.map(readFolder));
    const all = [...files, ...folders.flatMap((folder) => [...folder.files.values()])];
    const isBackup = async (file) =>
      file.name === "backup.json" || (/\.zip$/i.test(file.name) && !(await isSavedDeck(file)));
    const seen = all.filter((file) => !isLitter(file));
    if (isAtReport() || (await Promise.all(all.map(isBackup))).includes(true))
      await reportOn(files, folders);
    else if (editor && seen.every(columnFor)) await editor.takeFiles(seen, target);
    else open(await deckOfFiles(all));
  } catch (error) {
    tell(error.message);
  }
}

/** A list that is pasted or dragged from another program is read as its file would be. */
function openText(transfer) {
  const text = transfer.getData("text/plain");
  if (/\S\s*[\t\n]\s*\S/.test(text)) openFiles([new File([text], `${say("deck.untitled")}.txt`)]);
}

async function startPython() {
  byId("starting").hidden = false;
  await bridge().catch(async () => tell(await whyUnstarted()));
  byId("starting").hidden = true;
}

/** On the first screen, Undo brings back the deck that went to the bin last. */
function step(direction) {
  if (editor) return editor.step(direction);
  if (direction === "undo" && !isAtReport()) binnedDecks()[0]?.restore();
}

const isInDialog = () => document.querySelector("dialog[open]") !== null;

byId("language").append(...languages().map(([value, name]) => make("option", { value }, name)));
byId("language").value = language;
byId("language").onchange = ({ target }) => {
  chooseLanguage(target.value);
  tell("");
  editor?.close();
  editor = null;
  layOutStart(open);
  show();
  showStorage();
  startPython();
  refreshReport();
};
byId("open").onclick = () => byId("table-files").click();
byId("open-box").onclick = async () => (await import("./send.js")).openSend();
byId("report-box").onclick = async () => (await import("./send.js")).openSend(undefined, true);
byId("open-report").onclick = () => (location.hash = "report");
byId("table-files").onchange = ({ target }) => {
  openFiles([...target.files]);
  target.value = "";
};
byId("binned").querySelector("button").onclick = () => editor.deck.restore();
for (const close of document.querySelectorAll("dialog .close")) {
  close.onclick = () => close.closest("dialog").close();
}

addEventListener("dragover", (event) => {
  if (!editor || event.dataTransfer.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const files = [...event.dataTransfer.files];
  if (editor && files.length === 0) return;
  event.preventDefault();
  if (isInDialog()) return;
  const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
  const folders = entries.filter((entry) => entry?.isDirectory);
  const isFile = ({ name }) => !folders.some((folder) => folder.name === name);
  if (files.length > 0) openFiles(files.filter(isFile), folders, event.target);
  else if (!isAtReport()) openText(event.dataTransfer);
});
addEventListener(
  "paste",
  ({ clipboardData }) => byId("start").hidden || isInDialog() || openText(clipboardData),
);

// After the first click, another button may lie under the pointer: the next deck's Delete, say.
const ignoreSecondClick = (event) => {
  if (event.detail > 1 && event.target.closest("button:not(.repeats), a")) {
    event.preventDefault();
    event.stopPropagation();
  }
};
addEventListener("click", ignoreSecondClick, { capture: true });

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isInDialog()) return;
  // On a keyboard with another alphabet, the key's place counts.
  const letter = /^[a-z]$/i.test(event.key)
    ? event.key.toLowerCase()
    : event.code.replace("Key", "").toLowerCase();
  if (letter === "z" || letter === "y") step(letter === "y" || event.shiftKey ? "redo" : "undo");
  else if (letter === "p" && editor) byId("print").click();
  else return;
  event.preventDefault();
});
// The browser's own Undo, from its menu, would undo typing in whichever field had it last.
addEventListener("beforeinput", (event) => {
  const direction = { historyUndo: "undo", historyRedo: "redo" }[event.inputType];
  if (!direction || isInDialog()) return;
  event.preventDefault();
  step(direction);
});

addEventListener("hashchange", ({ oldURL }) => {
  const dialog = document.querySelector("dialog[open]");
  // A job on the box cannot be left half done, so Back waits for it.
  if (dialog?.querySelector(".close:disabled")) return history.pushState(null, "", oldURL);
  dialog?.close();
  tell("");
  show();
  scrollTo(0, 0);
});
addEventListener("unhandledrejection", async ({ reason }) => tell(await whyFailed(reason)));

function showStorage(trouble = storageTrouble()) {
  byId("storage").hidden = !trouble;
  byId("storage").textContent = trouble && say(`storage.${trouble}`);
}

layOutStart(open);
await openLibrary(() => showStorage("blocked"));
library.addEventListener("storage", () => showStorage());
library.addEventListener("clash", () => tell(say("deck.clash")));
library.addEventListener("change", show);
// An offer to undo is about the last thing done, so it goes at the next.
library.addEventListener("own-change", () => byId("take-back").hidden || tell(""));
showStorage();
show();
startPython();
