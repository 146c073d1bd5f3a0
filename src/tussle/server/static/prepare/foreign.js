// Stat blocks, rosters and maps from other programs: the server reads them, and the game master chooses among them.

import { call } from "../api.js";
import { dialog, h, put } from "../dom.js";
import { enlist } from "./draft.js";
import { readPicture } from "./picture.js";
import { button, labelled, problemLine } from "./widgets.js";

/** @import { Bench } from "./builder.js" */
/** @import { Encounter, Table } from "./types.js" */

/**
 * @typedef {object} Found
 * @property {Table[]} creatures
 * @property {{name: string, reason: string}[]} skipped
 * @property {Record<string, string[]>} warnings
 * @property {Encounter["map"] | null} map
 * @property {string[]} map_warnings
 * @property {string} background
 */

const MOST_BYTES = 50_000_000;
const MOST_LISTED = 50;
const MOST_TICKED = 12;

/** @param {string} text */
export const isOurOwn = (text) => /^[ \t]*(\[\[ *combatants|(ruleset|combatants) *=)|"combatants"\s*:/im.test(text);

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });

/**
 * @param {string} ruleset
 * @param {File | string} source
 * @returns {Promise<Found>}
 */
export async function imported(ruleset, source) {
  if (source instanceof File && source.size > MOST_BYTES) throw new Error(`${source.name} is too large to import.`);
  const content = source instanceof File ? { base64: await base64Of(source) } : { text: source };
  return call("POST", "/import", { ruleset, ...content });
}

/**
 * @param {Bench} bench
 * @param {File | string} source
 */
export async function offerImport(bench, source) {
  const found = await imported(bench.encounter.ruleset, source);
  if (found.map) return offerMap(bench, found);
  offerCreatures(found, async (chosen) => {
    [bench.selected] = chosen.map((creature) => enlist(bench.encounter, creature));
    await bench.rebuild();
  });
}

/** @param {string[]} lines */
const bullets = (lines) =>
  h(
    "ul",
    {},
    lines.map((line) => h("li", {}, line)),
  );

/**
 * @param {Bench} bench
 * @param {Found} found
 */
function offerMap(bench, { map, map_warnings, background }) {
  if (!map) return;
  const { line, attempt } = problemLine();
  const use = () =>
    attempt(async () => {
      const bytes = Uint8Array.from(atob(background.split(",")[1] ?? ""), (letter) => letter.charCodeAt(0));
      const picture = background && (await readPicture(new File([bytes], "The map's image")));
      bench.encounter.map = map;
      for (const creature of bench.encounter.combatants) delete creature.at;
      await bench.setPicture(picture);
      box.close();
    });
  const about = `A map of ${map.width}×${map.height} squares. It replaces this one, and everybody is placed anew.`;
  const parts = [h("p", {}, about), bullets(map_warnings), button("Use this map", use, { class: "primary" }), line];
  const box = dialog("Import a map", h("div", { class: "prep-stack" }, parts));
}

/**
 * @param {Found} found
 * @param {(chosen: Table[]) => Promise<void>} take
 * @param {HTMLElement[]} questions What `take` needs to know.
 */
export function offerCreatures({ creatures, skipped, warnings }, take, questions = []) {
  const { line, attempt } = problemLine();
  const chosen = new Set(creatures.length <= MOST_TICKED ? creatures : []);
  const list = h("div", { class: "prep-stack" });
  const search = h("input", { type: "search", oninput: draw });
  const adder = button("Add these", add, { class: "primary" });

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

  function add() {
    return attempt(async () => {
      await take([...chosen]);
      box.close();
    });
  }

  const reasons = bullets(skipped.map(({ name, reason }) => `${name}: ${reason}`));
  const left = h("details", { open: !creatures.length }, h("summary", {}, `Skipped: ${skipped.length}`), reasons);
  const finder = creatures.length > MOST_TICKED && labelled("Find", search);
  const parts = [...questions, finder, adder, line, list, skipped.length > 0 && left];
  const box = dialog("Import creatures", h("div", { class: "prep-stack" }, parts));
  draw();
}
