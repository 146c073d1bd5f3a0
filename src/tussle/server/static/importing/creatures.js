// Stat blocks, rosters and maps from other programs: the server reads them, and the game master chooses among them.

import { call } from "../api.js";
import { button, field } from "../ui/controls.js";
import { dialog, problemLine } from "../ui/dialogs.js";
import { bullets, h, put } from "../ui/dom.js";
import { base64Of, fileButton } from "../ui/files.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Table } from "../ui/fields.js" */

/**
 * @typedef {object} Found
 * @property {Table[]} creatures
 * @property {{name: string, reason: string}[]} skipped
 * @property {Record<string, string[]>} warnings
 * @property {Table} [map]
 * @property {string[]} map_warnings
 * @property {string} picture
 */

const MOST_BYTES = 50_000_000;
const MOST_LISTED = 50;
const MOST_TICKED = 12;

/**
 * @param {string} ruleset
 * @param {File | string} source
 * @returns {Promise<Found>}
 */
export async function imported(ruleset, source) {
  if (source instanceof File && source.size > MOST_BYTES) throw new Error(`${source.name} is too large to import.`);
  const content = source instanceof File ? { base64: await base64Of(source) } : { text: source };
  return call("POST", "/api/import", { ruleset, ...content });
}

/**
 * Somewhere to paste text, or to choose a file.
 * @param {string} label
 * @param {(source: File | string) => unknown} take
 */
export function pasteBox(label, take) {
  const text = h("textarea", { rows: 4, spellcheck: "false", placeholder: "Paste here, or drop a file" });
  const buttons = [button("Bring in these", () => take(text.value)), fileButton("Choose a file…", "", take)];
  return h("div", { class: "stack" }, field(label, text), h("div", { class: "row" }, buttons));
}

/**
 * @param {Found} found
 * @param {(chosen: Table[]) => Promise<void>} take
 * @param {Child[]} questions What `take` needs to know.
 */
export function offerCreatures({ creatures, skipped, warnings }, take, questions = []) {
  const { line, finish } = problemLine();
  const chosen = new Set(creatures.length <= MOST_TICKED ? creatures : []);
  const list = h("div", { class: "stack" });
  const search = h("input", { type: "search", oninput: draw });
  const adder = button("Add these", () => finish(() => take([...chosen])), { class: "primary" });

  /** @param {Table} creature */
  function row(creature) {
    const toggle = () => {
      if (!chosen.delete(creature)) chosen.add(creature);
      adder.disabled = !chosen.size;
    };
    const tick = h("input", { type: "checkbox", checked: chosen.has(creature), onchange: toggle });
    const doubts = warnings[creature.id] ?? [];
    return h(
      "div",
      {},
      h("label", {}, tick, ` ${creature.name ?? creature.id} `, h("small", { class: "faint" }, `${creature.hp} hp`)),
      doubts.length > 0 && h("details", {}, h("summary", {}, `To check: ${doubts.length}`), bullets(doubts)),
    );
  }

  function draw() {
    const matches = creatures.filter(({ id, name }) =>
      `${id} ${name}`.toLowerCase().includes(search.value.toLowerCase()),
    );
    const more = matches.length - MOST_LISTED;
    put(list, matches.slice(0, MOST_LISTED).map(row), more > 0 && h("p", { class: "faint" }, `And ${more} more.`));
    adder.disabled = !chosen.size;
  }

  const reasons = bullets(skipped.map(({ name, reason }) => `${name}: ${reason}`));
  const left = h("details", { open: !creatures.length }, h("summary", {}, `Skipped: ${skipped.length}`), reasons);
  const finder = creatures.length > MOST_TICKED && field("Find", search);
  const parts = [...questions, finder, adder, line, list, skipped.length > 0 && left];
  dialog("Import creatures", h("div", { class: "stack" }, parts));
  draw();
}
