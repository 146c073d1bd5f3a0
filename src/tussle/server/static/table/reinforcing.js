// Imported creatures join a fight in progress, each through an `add` command, so that it is logged and can be undone.

import { imported, offerCreatures } from "../importing/creatures.js";
import { field, input } from "../ui/controls.js";
import { cellField } from "./picking.js";
import { spellSheet } from "./spelling.js";

/**
 * @param {import("./fight.js").Fight} fight
 * @param {File | string} source
 */
export async function offerReinforcements(fight, source) {
  const { ruleset, map } = fight.view.setup;
  const found = await imported(ruleset, source);
  if (found.map) throw new Error("A fight keeps its map. Bring this one into a new encounter.");
  const side = input({ value: "reinforcements" });
  const near = map && cellField(fight, "Near", { value: `${(map.width ?? 0) >> 1},${(map.height ?? 0) >> 1}` });
  const joined = new Set();

  /** @param {Record<string, any>[]} chosen */
  async function join(chosen) {
    for (const creature of chosen.filter((one) => !joined.has(one))) {
      const { id, at: _, ...sheet } = creature;
      const keys = spellSheet({ ...sheet, side: side.value.trim() || sheet.side });
      await fight.submit(`add ${id} ${keys} ${near ? `at=${near.querySelector("input")?.value}` : ""}`);
      joined.add(creature);
    }
  }

  offerCreatures(found, join, [field("Side", side), near]);
}
