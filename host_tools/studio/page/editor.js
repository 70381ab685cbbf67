// An open deck: it joins the settings and the table to the deck, and shows what Python says of it.

import { language, say } from "../words.js";
import { wireActions } from "./actions.js";
import { Compiling } from "./compiling.js";
import { cellsEdit, insertionEdit, newRow, randomId } from "./document.js";
import { cellsNaming, columnFor, keepFile } from "./files.js";
import { columnsOf, gameNamed, games, helpOf, inLanguage, mostCards } from "./games.js";
import { byId, glass, make, tell, withdraw } from "./parts.js";
import { cellsOf, pairsIn, pasteEdit } from "./pasting.js";
import { pickPicture } from "./picker.js";
import { recordSound } from "./recorder.js";
import { Settings } from "./settings.js";
import { CardTable, remarkItems } from "./table.js";

const PAUSE_MS = 1500; // Typing with no pause this long, in one field, is undone in one step.

const takesAnswers = (game) => game.columns.some(({ name }) => name === "answer");

export class Editor {
  #table;
  #settings;
  #compiling;
  #actions;
  #wanted = language; // The language in which to show, try and print the cards, if the deck has it.
  #rowId = null; // Of the card in the large display.
  #run = { keys: "", ms: 0, id: "" };

  constructor(deck) {
    this.deck = deck;
    const typed = (edit) => this.#typed(edit);
    this.#settings = new Settings(deck, typed);
    this.#table = new CardTable(deck, {
      typed,
      focused: (id, column) => this.#focused(id, column),
      choose: (id, column) => this.#choose(id, column),
      pasted: (event, id, column) => this.#pasted(event, id, column),
      frameOf: (id) => this.#compiling.screens(id, this.#language, 1)[0],
    });
    this.#compiling = new Compiling(deck, (report) => this.#showReport(report));
    this.#actions = wireActions(deck, this.#compiling, () => this.#language);
    byId("undo").onclick = () => this.step("undo");
    byId("redo").onclick = () => this.step("redo");
    byId("summary").textContent = say("page.starting");
    byId("summary").className = "";
    byId("help").textContent = say("deck.help");
    for (const id of ["card", "answers", "deck-remarks"]) byId(id).replaceChildren();
    this.show();
  }

  close() {
    this.#compiling.close();
    this.#table.close();
    this.#actions.close();
  }

  /** Call it after any change to the deck, from this tab or another. */
  show() {
    this.#settings.show();
    this.#table.show(columnsOf(this.deck.document));
    byId("undo").ariaDisabled = !this.deck.hasStep("done");
    byId("redo").ariaDisabled = !this.deck.hasStep("undone");
    byId("binned").hidden = !this.deck.record.deletedMs;
    this.#compiling.changed();
  }

  /** Undoes or redoes a step, and goes to what it changed. */
  step(direction) {
    if (!this.deck.hasStep(direction === "undo" ? "done" : "undone")) return;
    const keys = this.deck[direction]();
    tell(keys.length > 0 ? "" : say("deck.not_undone"));
    const [first = ""] = keys;
    const [group, id, , column] = first.split("/");
    if (keys.some((key) => !key.startsWith(`${group}/${id}`))) return;
    const place = group === "card" ? byId(`row-${id}`) : null;
    // On a touch screen, the focus would bring up the keyboard over the buttons.
    if (document.activeElement.matches("#tools *")) place?.scrollIntoView({ block: "nearest" });
    else if (!this.#settings.focus(first)) this.#table.focus(id, column);
  }

  /** A file goes to the cells that name it, else to the row under `target`, else on a new card. */
  async takeFiles(files, target) {
    const under = files.length === 1 && this.#table.idAt(target);
    for (const file of files) {
      const column = gameNamed(this.deck.document.game).columns.find(
        ({ name }) => name === columnFor(file),
      );
      if (!column) return tell(say("error.no_picture"));
      const name = await this.#keep(file);
      if (!name) continue;
      const { rows } = this.deck.document;
      const key = column.translated ? `${column.name}_${this.#language}` : column.name;
      const cells = under
        ? [[{ id: under }, key]]
        : cellsNaming(rows, this.deck.files, file, files);
      const edits = cells.map(([row, named]) => cellsEdit(row, { [named]: name }));
      const added = cells.length === 0 ? [newRow({ [key]: name })] : [];
      const ticked = column.optional ? { [`column/${column.name}`]: true } : {};
      this.deck.edit(
        Object.assign(ticked, insertionEdit(this.deck.document, rows.length, added), ...edits),
      );
      this.#table.focus(added[0]?.id);
    }
  }

  get #language() {
    const { languages } = this.deck.document;
    return languages.includes(this.#wanted) ? this.#wanted : languages[0];
  }

  /** Gives the name under which the deck now has the file, or tells why it cannot be used. */
  async #keep(file) {
    try {
      const [name, blob] = await keepFile(file);
      this.deck.addFile(name, blob);
      return name;
    } catch (error) {
      return void tell(error.message);
    }
  }

  #typed(edit) {
    const [keys, ms] = [Object.keys(edit).join(), performance.now()];
    const goesOn = keys === this.#run.keys && ms - this.#run.ms < PAUSE_MS;
    this.#run = { keys, ms, id: goesOn ? this.#run.id : randomId() };
    this.deck.edit(edit, this.#run.id);
  }

  #focused(id, column) {
    this.#run.keys = "";
    byId("help").textContent = helpOf(column.name);
    if (column.code && column.code !== this.#language) {
      this.#wanted = column.code;
      this.#table.redraw();
    }
    this.#rowId = id;
    this.#showLarge();
  }

  async #choose(id, { name, key, code = this.#language }) {
    const { cells } = this.deck.document.rows.find((row) => row.id === id);
    const [frame] = this.#compiling.screens(id, code, 1);
    const choice = await (name === "sound"
      ? recordSound(this.deck.files.get(cells[key]), frame)
      : pickPicture());
    const text = choice instanceof File ? await this.#keep(choice) : choice;
    if (typeof text === "string") this.deck.edit(cellsEdit({ id }, { [key]: text }));
  }

  #pasted(event, id, column) {
    const { target: field, clipboardData } = event;
    const text = clipboardData.getData("text/plain").replace(/[\r\n]+$/, "");
    if (clipboardData.files.length > 0 && !text)
      return this.takeFiles([...clipboardData.files], field);
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const { document } = this.deck;
    const cells = cellsOf(text);
    if (cells.length > mostCards) return tell(say("deck.paste_too_long", { most: mostCards }));
    const game = gameNamed(document.game);
    const isOnFront = column.name === game.main && document.languages.length === 1;
    const pairs = isOnFront ? pairsIn(cells, takesAnswers(game)) : null;
    const lines = pairs ?? cells;
    const all = columnsOf(document).map(({ key }) => key);
    const areAnswers = pairs && takesAnswers(game);
    const keys = areAnswers
      ? [column.key, `answer_${column.code}`]
      : all.slice(all.indexOf(column.key));
    if (pairs && keys[1] === "picture")
      return tell(say("deck.paste_pairs", { game: inLanguage(games.find(takesAnswers).titles) }));
    const width = Math.max(...lines.map((texts) => texts.findLastIndex(Boolean) + 1));
    if (width > keys.length)
      return tell(say("deck.paste_too_wide", { pasted: width, room: keys.length }));
    const at = document.rows.findIndex((row) => row.id === id);
    const isAllSelected = field.selectionEnd - field.selectionStart === field.value.length;
    const ticked = areAnswers ? { "column/answer": true } : {};
    this.deck.edit({ ...ticked, ...pasteEdit(document, at, keys, lines, isAllSelected) });
    this.#table.focus(id, column.key);
    tell(say("deck.pasted"), () => this.step("undo"));
  }

  #showLarge() {
    const { rows } = this.deck.document;
    const id = rows.some((row) => row.id === this.#rowId) ? this.#rowId : rows[0]?.id;
    const [card, ...answers] = this.#compiling.screens(id, this.#language);
    byId("card").replaceChildren(glass(card ?? this.#table.lastFrame(id)));
    byId("card").classList.toggle("stale", !card);
    const heading =
      answers.length > 0 ? [make("p", { className: "quiet" }, say("deck.answer"))] : [];
    byId("answers").replaceChildren(...heading, ...answers.map(glass));
  }

  #showReport({ cards, problems, lacking, remarks }) {
    const sound = cards === 1 ? "summary.sound_one" : "summary.sound";
    const verdict = [sound, "summary.problem"][problems] ?? "summary.problems";
    const summary = say(lacking ? "summary.lacking" : verdict, { cards, problems, lacking });
    if (byId("summary").textContent !== summary) {
      withdraw(byId("summary").textContent);
      byId("summary").textContent = summary;
    }
    byId("summary").className = lacking ? "" : problems ? "problem" : "sound";
    if (!problems) withdraw(say("error.mend"));
    const byRow = Map.groupBy(remarks, ({ row }) => row);
    byId("deck-remarks").replaceChildren(...remarkItems(byRow.get("") ?? []));
    this.#table.showRemarks(byRow);
    this.#showLarge();
  }
}
