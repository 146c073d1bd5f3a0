// What an import found, for the game master to choose from.

import { keptLine } from "../library/creatures.js";
import { field, input } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { bullets, h } from "../ui/dom.js";
import { calledBy, chooser } from "./choosing.js";

/** @import { Child } from "../ui/dom.js" */

const MOST_LISTED = 50;
const MOST_TICKED = 12;

/**
 * @param {import("./reading.js").Found} found
 * @param {import("./choosing.js").Destination} [destination] Without one, they only go to the library.
 * @param {Child} [preface]
 */
export function offerCreatures(found, destination, preface) {
  const { creatures, skipped, warnings } = found;
  const all = creatures.map((sheet) => ({ id: sheet.id, sheet, warnings: warnings[sheet.id] ?? [] }));
  const few = all.length <= MOST_TICKED;
  const choice = chooser({ destination: all.length ? destination : undefined, ticked: few ? all : [] });
  const search = input({ type: "search", oninput: draw });

  function draw() {
    const wanted = search.value.toLowerCase();
    const matches = all.filter(({ id, sheet }) => `${id} ${calledBy(sheet)}`.toLowerCase().includes(wanted));
    const more = matches.length - MOST_LISTED;
    choice.show(matches.slice(0, MOST_LISTED), more > 0 ? `And ${more.toLocaleString("en")} more.` : "");
  }

  const reasons = bullets(skipped.map(({ name, reason }) => `${name}: ${reason}`));
  const left = h("details", { open: !all.length }, h("summary", {}, `Skipped: ${skipped.length}`), reasons);
  const parts = [preface, all.length > 0 && keptLine(found), skipped.length > 0 && left, !few && field("Find", search)];
  draw();
  return dialog("Import creatures", h("div", { class: "stack" }, parts, choice.element));
}
