// Imported creatures join a fight in progress, each through an `add` command, so that it is logged and can be undone.

import { offerCreatures } from "../importing/creatures.js";
import { imported } from "../importing/reading.js";
import { creatureSearch } from "../library/creatures.js";
import { button, checkbox, field, form, input, valuesOf } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { idFor } from "../ui/words.js";
import { cellField } from "./picking.js";
import { spellKeys, spellSheet } from "./spelling.js";

/** @import { Fight } from "./fight.js" */

/**
 * How newcomers arrive, whether they are typed in or imported.
 * @param {Fight} fight
 * @param {Record<string, string>} given
 */
export const arrivalFields = (fight, given = {}) => [
  field("How many", input({ name: "count", type: "number", min: 1, placeholder: 1, value: given.count })),
  field("Side", input({ name: "side", value: given.side })),
  fight.view.setup.map && cellField(fight, "Position", { name: "at", required: true, value: given.at }),
  field("Initiative", input({ name: "initiative", type: "number", placeholder: "rolled", value: given.initiative })),
  checkbox("One roll for all", "group" in given, undefined, { name: "group", value: "true" }),
  checkbox("Hidden for now", "hidden" in given, undefined, { name: "hidden", value: "true" }),
];

/**
 * The keys of `add`. A typed initiative is everybody's, and so needs no roll.
 * @param {Record<string, string>} values
 */
export const arrivalKeys = ({ group, ...values }) => (group ? { initiative: "group", ...values } : values);

/**
 * @param {Fight} fight
 * @param {Record<string, string>} given What the form for a newcomer holds.
 * @returns {import("../importing/choosing.js").Destination}
 */
function arriving(fight, { id: name, like, hp, others = "", ...typed }) {
  if (like) throw new Error('Bring in a stat block or make a copy, but not both: clear "A copy of".');
  const { map } = fight.view.setup;
  const usual = { side: "reinforcements", at: `${(map?.width ?? 0) >> 1},${(map?.height ?? 0) >> 1}` };
  const arrival = form(() => {}, { class: "fields" }, arrivalFields(fight, { ...usual, ...typed }));
  const joined = new Set();

  /** @param {Record<string, any>[]} chosen */
  async function join(chosen) {
    const { side, ...values } = arrivalKeys(valuesOf(arrival));
    const keys = `${spellKeys({ ...values, ...(hp && { hp }) })} ${others}`;
    const overridden = keys.split(" ").map((word) => word.split("=")[0]);
    for (const creature of chosen.filter((one) => !joined.has(one))) {
      /** @type {Record<string, any>} */
      const { id, at: _, ...sheet } = { ...creature, ...(side && { side }), ...(name && { id: idFor(name), name }) };
      const rest = Object.entries(sheet).filter(([key]) => !overridden.includes(key));
      await fight.submit(`add ${id} ${spellSheet(Object.fromEntries(rest))} ${keys}`);
      joined.add(creature);
    }
  }

  return (submit) => [arrival, button("Add these", () => submit(join), { class: "primary" })];
}

/**
 * @param {Fight} fight
 * @param {import("../importing/reading.js").Source} source
 * @param {Record<string, string>} typed What the form beside the paste box holds.
 */
export async function offerReinforcements(fight, source, typed = {}) {
  const destination = arriving(fight, typed);
  const found = await imported(fight.view.setup.ruleset, source);
  if (found.map) throw new Error("A fight keeps its map. Bring this one into a new encounter.");
  offerCreatures(found, destination);
}

/**
 * @param {Fight} fight
 * @param {Record<string, string>} typed
 */
export function offerLibrary(fight, typed) {
  dialog("The library", creatureSearch(fight.view.setup.ruleset, arriving(fight, typed)));
}
