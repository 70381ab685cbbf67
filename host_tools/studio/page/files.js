// A deck's pictures and recordings, and the names by which its cells call them.

import { say } from "../words.js";
import { partsOf, randomId } from "./document.js";
import { asKept } from "./pictures.js";
import { asRecording } from "./sounds.js";

const SUFFIXES = { "image/jpeg": "jpg", "image/png": "png", "audio/wav": "wav" };
const MOST_IN_A_FOLDER = { files: 20_000, bytes: 500_000_000 };
const addresses = new WeakMap();

export function addressOf(blob) {
  if (!addresses.has(blob)) addresses.set(blob, URL.createObjectURL(blob));
  return addresses.get(blob);
}

/** The column that takes such a file, or "" for a spreadsheet or anything else. */
export const columnFor = ({ type, name }) =>
  type.startsWith("image/") || /\.(png|jpe?g|gif|bmp|webp)$/i.test(name)
    ? "picture"
    : type.startsWith("audio/") || /\.(wav|ogg|flac|mp3|m4a)$/i.test(name)
      ? "sound"
      : "";

/** A dropped folder's name, and its files by their paths in it. Throws an Error to show. */
export async function readFolder(top) {
  const [files, entries] = [new Map(), [top]];
  let size = 0;
  for (const entry of entries) {
    if (entry.isDirectory) {
      const reader = entry.createReader();
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch; (batch = await next()).length > 0;) entries.push(...batch);
    } else {
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      file.path = entry.fullPath;
      files.set(entry.fullPath.slice(top.fullPath.length + 1), file);
      size += file.size;
    }
    if (size > MOST_IN_A_FOLDER.bytes || entries.length > MOST_IN_A_FOLDER.files)
      throw new Error(say("error.folder", { name: top.name }));
  }
  return { name: top.name, files };
}

/** What a computer leaves in a folder unasked. */
export const isLitter = ({ name }) => /^(\.|~\$|(thumbs\.db|desktop\.ini)$)/i.test(name);

/** A name and a Blob for the deck to keep. Throws an Error to show the author. */
export async function keepFile(file) {
  if (columnFor(file) === "sound") return named(file.name, await asRecording(file));
  const blob = await asKept(file).catch(() => {
    throw new Error(say("error.image", { name: file.name }));
  });
  return named(file.name, blob);
}

/** Each file is in a folder of its own, so that two tabs never give two files one name. */
export function named(fileName, blob) {
  const stem =
    fileName
      .replace(/\.[^.]*$/, "")
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "file";
  return [`${randomId()}/${stem.slice(0, 40)}.${SUFFIXES[blob.type]}`, blob];
}

/** How many steps of a cell's path, from its end, are this file's. It may lack the suffix. */
function likeness(text, { name, path = name }) {
  const steps = (whole) => whole.normalize().toLowerCase().match(/[^"\\/]+/g) ?? [];
  const [typed, real] = [steps(text).reverse(), steps(path).reverse()];
  if (typed[0] === real[0].replace(/\.[^.]*$/, "")) typed[0] = real[0];
  return [...typed, null].findIndex((step, at) => step !== real[at]);
}

/** Each row and column whose cell asks for this one of the `given`, and for none of the `files`. */
export function cellsNaming(rows, files, file, given) {
  const asksForIt = ([key, text]) => {
    const own = partsOf(key)[0] === columnFor(file) && !files.has(text) && likeness(text, file);
    return own > 0 && given.every((other) => likeness(text, other) <= own);
  };
  return rows.flatMap((row) =>
    Object.entries(row.cells)
      .filter(asksForIt)
      .map(([key]) => [row, key]),
  );
}

/** Those that a cell names now. The deck keeps the others so that an edit can be undone. */
export function usedFiles({ document, files }) {
  if (files.size === 0) return [];
  const texts = new Set(document.rows.flatMap(({ cells }) => Object.values(cells)));
  return [...files].filter(([name]) => texts.has(name));
}
