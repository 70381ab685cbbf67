// The ways out of an open deck: trying, sending, saving and printing it.

import { say } from "../words.js";
import { clearPaper, layOutCards, layOutMessage, picturesLoaded } from "./paper.js";
import { byId, download, tell } from "./parts.js";
import { valueOf, whyUnstarted } from "./python.js";
import { tryOnBox } from "./trial.js";

/** `languageOf` gives the language in which the cards are on show. Close the result with the deck. */
export function wireActions(deck, compiling, languageOf) {
  const act = (id, needsSoundDeck, action) => {
    byId(id).onclick = async () => {
      await compiling.settled();
      const { report, editing } = compiling;
      if (!report) return tell(await whyUnstarted());
      const isStopped = needsSoundDeck && report.problems > 0;
      tell(isStopped ? whyStopped(report) : "");
      if (!isStopped) await action(editing, report);
      else if (!report.lacking) goToFirstProblem();
    };
  };
  const layOut = () => layOutCards(JSON.parse(compiling.editing.paper(languageOf())), deck.files);

  act("try", true, (editing) => tryOnBox(editing, languageOf()));
  act("send", true, async (editing, { name }) => {
    const [data, sound] = [editing.deck_file(), editing.sound_file()].map(valueOf);
    const sent = { fileName: `${name}.deck`, data, sound, origin: `studio:${deck.id}` };
    await (await import("./send.js")).openSend(sent);
  });
  act("save-workbook", false, (editing) => download(...valueOf(editing.spreadsheet())));
  act("save-deck", true, (editing, { name }) => {
    download(`${name}.deck`, valueOf(editing.deck_file()));
    const sound = valueOf(editing.sound_file());
    if (sound.length > 0) download(`${name}.sound`, sound);
  });
  act("print", true, async () => {
    layOut();
    await picturesLoaded();
    print();
  });

  // The browser's own Print gives the cards too, and never the editor.
  const listening = new AbortController();
  const beforePrint = () => {
    if (byId("paper").firstChild) return;
    if (compiling.report?.problems === 0) layOut();
    else layOutMessage(compiling.report ? whyStopped(compiling.report) : say("page.starting"));
  };
  addEventListener("beforeprint", beforePrint, listening);
  addEventListener("afterprint", clearPaper, listening);
  return {
    close() {
      listening.abort();
      clearPaper();
    },
  };
}

const whyStopped = ({ lacking }) => say(lacking ? "summary.lacking" : "error.mend", { lacking });

function goToFirstProblem() {
  const place = byId("deck").querySelector("li.problem").closest("tbody, #deck-remarks");
  (place.querySelector("input, textarea") ?? place).focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
}
