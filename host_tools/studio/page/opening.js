// New decks: blank, from examples, from a spreadsheet, or as a copy of another.

import { language, say } from "../words.js";
import { createDeck, listedDecks } from "./decks.js";
import { titleOf } from "./document.js";
import { cellsNaming, columnFor, isLitter, keepFile, named, usedFiles } from "./files.js";
import { gameNamed, inLanguage } from "./games.js";
import { ask, fromHex } from "./parts.js";
import { asKept } from "./pictures.js";
import { bytesUpTo, imported, valueOf } from "./python.js";
import { titleFromName, unusedTitle } from "./titles.js";

const FEWEST_BLANK_ROWS = 4;

/** No new deck takes a title that the list has already. */
function titled(document, wanted) {
  const taken = listedDecks().map((deck) => titleOf(deck.document));
  const title = unusedTitle(wanted || say("deck.untitled"), taken);
  const others = title === wanted ? document.titles : {};
  return { ...document, titles: { ...others, [document.languages[0]]: title } };
}

export function blankDeck(game) {
  const rows = Array.from({ length: Math.max(game.fewestCards, FEWEST_BLANK_ROWS) }, () => ({
    cells: {},
  }));
  const columns = ["answer", "sound"].filter((name) => game.columns.some((c) => c.name === name));
  const document = { game: game.name, languages: [language], titles: {}, columns, rows };
  return createDeck(titled(document), [], true);
}

/** `start` is a game's template or one of its built-in decks, whose own title would be confusing. */
export function deckFrom(start) {
  const files = Object.entries(start.pictures).map(([name, hex]) => [
    name,
    new Blob([fromHex(hex)]),
  ]);
  return createDeck(titled(inLanguage(start.documents)), files, true);
}

export const copyOf = (deck) =>
  createDeck(titled(deck.document, titleOf(deck.document)), usedFiles(deck));

/**
 * From a spreadsheet and any pictures and recordings that it names. Gives null if the author
 * cancels, and throws an Error to show her.
 */
export async function deckOfFiles(given) {
  given = (await Promise.all(given.map(unpacked))).flat().filter((file) => !isLitter(file));
  const tables = given.filter((file) => !columnFor(file));
  if (tables.length !== 1) throw new Error(say("error.one_table"));
  const opened = await readTable(tables[0]);
  if (!opened) return null;
  const { document, notes, pasted } = opened;
  const files = new Map();
  for (const picture of pasted) {
    try {
      const type = picture.data.startsWith("ffd8") ? "image/jpeg" : "";
      const [name, blob] = named(
        "picture",
        await asKept(new Blob([fromHex(picture.data)], { type }), picture),
      );
      files.set((document.rows[picture.row].cells.picture = name), blob);
    } catch {
      notes.push(say("error.pasted", { number: picture.row + 1 }));
    }
  }
  for (const file of given.filter(columnFor)) {
    const cells = cellsNaming(document.rows, files, file, given);
    if (cells.length === 0) continue;
    try {
      const [name, blob] = await keepFile(file);
      files.set(name, blob);
      for (const [row, key] of cells) row.cells[key] = name;
    } catch (error) {
      notes.push(error.message);
    }
  }
  const title = titleOf(document) || titleFromName(tables[0].name.replace(/\.[^.]*$/, ""));
  const columns = [...document.columns, "sound"];
  return createDeck(titled({ ...document, notes, columns }, title), files);
}

/** The files in a zipped deck, such as one that was saved with recordings, or else the file. */
async function unpacked(file) {
  if (!/\.zip$/i.test(file.name)) return [file];
  const calls = await imported("host_tools.studio.opening");
  const members = valueOf(calls.saved_deck_in(await bytesUpTo(file, calls.TABLE_LIMIT_BYTES)));
  const fileOf = ([path, data]) => Object.assign(new File([data], path.split("/").pop()), { path });
  return members.length > 0 ? members.map(fileOf) : [file];
}

export const isSavedDeck = async (file) => (await unpacked(file))[0] !== file;

/** A bare list does not say which game it is for, so its author is asked. */
async function readTable(file, game = "") {
  const calls = await imported("host_tools.studio.opening");
  const data = await bytesUpTo(file, calls.TABLE_LIMIT_BYTES);
  const answer = JSON.parse(calls.open_table(file.name, data, language, game));
  if (answer.refusal) throw new Error(answer.refusal);
  if (!answer.games) return answer;
  const choices = answer.games
    .map(gameNamed)
    .map(({ name, titles, about }) => [name, `${inLanguage(titles)} – ${inLanguage(about)}`]);
  const chosen = await ask(say("start.which_game"), Object.fromEntries(choices));
  return chosen ? readTable(file, chosen) : null;
}
