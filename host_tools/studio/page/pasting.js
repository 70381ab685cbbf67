// A pasted list or block of cells. It fills empty cells and makes new cards, and overwrites none.

import { cellsEdit, insertionEdit, newRow } from "./document.js";

/** The lines of cells in copied text. A spreadsheet puts quotes round a cell of several lines. */
export function cellsOf(text) {
  const lines = [[]];
  const pattern = /(?:"((?:[^"\t]|"")*\n(?:[^"\t]|"")*)"|([^\t\n]*))([\t\n])/gy;
  for (const [, quoted, bare, end] of `${text.replaceAll("\r", "")}\n`.matchAll(pattern)) {
    lines.at(-1).push(bare ?? quoted.replaceAll('""', '"'));
    if (end === "\n") lines.push([]);
  }
  return lines.slice(0, -1);
}

/**
 * The lines as cards and their answers, or null if they are not that. With `partsText`, lines such
 * as "7x8,56" count, if every one is so. An emoji or a file's name is a picture, and no answer.
 */
export function pairsIn(lines, partsText) {
  const filled = lines.filter((texts) => texts.some(Boolean));
  const isPair = (texts) => texts.length === 2;
  const parted = [";", /,(?! )/].map((separator) => filled.map(([text]) => text.split(separator)));
  if (partsText && filled.every((texts) => texts.length === 1))
    lines = parted.find((all) => all.every(isPair)) ?? lines;
  const isAnswer = (text) => /[\p{L}\d]/u.test(text) && !/\.[a-z]{3,4}$|\u20e3/i.test(text);
  const arePairs =
    lines.every((texts) => texts.length <= 2) && lines.some(([, second = ""]) => isAnswer(second));
  return arePairs ? lines.map((texts) => texts.map((text) => text.trim())) : null;
}

/**
 * Each line goes on the next card, from `rows[at]` down, for as long as its cells are empty there.
 * The rest become new cards at that point. `keys` are the columns, from the one pasted into, and
 * `replacesFirst` says that all of that cell's text was selected.
 */
export function pasteEdit(document, at, keys, lines, replacesFirst) {
  const { rows } = document;
  const blocks = lines.map((texts) =>
    Object.fromEntries(texts.map((text, place) => [keys[place], text]).filter(([, text]) => text)),
  );
  const hasRoom = (row, cells, down) =>
    row &&
    Object.keys(cells).every(
      (key) => !row.cells[key] || (replacesFirst && !down && key === keys[0]),
    );
  const edit = {};
  let filled = 0;
  for (; filled < blocks.length && hasRoom(rows[at + filled], blocks[filled], filled); filled++) {
    Object.assign(edit, cellsEdit(rows[at + filled], blocks[filled]));
  }
  const added = blocks.slice(filled).filter((cells) => Object.keys(cells).length > 0);
  return Object.assign(edit, insertionEdit(document, at + Math.max(filled, 1), added.map(newRow)));
}
