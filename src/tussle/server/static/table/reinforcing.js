// Imported creatures join a fight in progress, each through an `add` command, so that it is logged and can be undone.

import { imported, offerCreatures } from "../prepare/foreign.js";
import { field, input } from "./controls.js";

/** @import { Fight } from "./fight.js" */

/**
 * As TOML, with whatever would end a word or a command escaped.
 * @param {unknown} value
 * @returns {string}
 */
function spell(value) {
  if (Array.isArray(value)) return `[${value.map(spell).join(",")}]`;
  if (value instanceof Object) return `{${pairs(value, spell).join(",")}}`;
  const escaped = (/** @type {string} */ sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\s;#\x7f-\x9f]/g, escaped);
}

/**
 * @param {object} table
 * @param {(key: string) => string} spellKey
 */
const pairs = (table, spellKey) =>
  Object.entries(table)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${spellKey(key)}=${spell(value)}`);

/**
 * @param {Fight} fight
 * @param {File | string} source
 */
export async function offerReinforcements(fight, source) {
  const { ruleset, map } = fight.view.setup;
  const found = await imported(ruleset, source);
  if (found.map) throw new Error("A fight keeps its map. Bring this one into a new encounter.");
  const side = input("side", { value: "reinforcements" });
  const at = input("at", { value: map ? `${(map.width ?? 0) >> 1},${(map.height ?? 0) >> 1}` : "" });
  const joined = new Set();

  /** @param {Record<string, any>[]} chosen */
  async function join(chosen) {
    for (const creature of chosen.filter((one) => !joined.has(one))) {
      const { id, at: _, ...sheet } = creature;
      const keys = pairs({ ...sheet, side: side.value.trim() || sheet.side || null }, String);
      if (map) keys.push(`at=${at.value}`);
      let refusal = /** @type {unknown} */ (new Error("The table is busy. Try again."));
      const added = await fight.submit(`add ${id} ${keys.join(" ")}`, (problem) => {
        refusal = problem;
      });
      if (!added) throw refusal;
      joined.add(creature);
    }
  }

  offerCreatures(found, join, [field("Side", side), ...(map ? [field("Near", at)] : [])]);
}
