// What the ruleset has no use for. It stays until it is removed, so that a change of ruleset loses nothing.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { listOf, plainField } from "../ui/fields.js";
import { title } from "../ui/words.js";

/** @import { Field, Table } from "../ui/fields.js" */
/** @import { Bench } from "./builder.js" */
/** @typedef {{key: string, remove: () => unknown}} Leftover */

/**
 * @param {Table} table
 * @param {Field[]} fields
 * @param {string} within The list that the table is in.
 * @returns {Leftover[]}
 */
const strays = (table, fields, within = "") =>
  Object.keys(table).flatMap((key) => {
    const known = fields.find(({ name }) => name === key.toLowerCase().replace(/[- ]/g, "_"));
    if (!known) return { key: within ? `${key} of ${within}` : key, remove: () => delete table[key] };
    const entries = known.kind === "forms" ? listOf(table[key]).filter((one) => typeof one === "object") : [];
    return entries.flatMap((entry) => strays(entry, known.fields, key));
  });

/**
 * @param {Bench} bench
 * @returns {Leftover[]}
 */
export function leftovers({ encounter, forms }) {
  const keys = forms.combatant.map(({ name }) => plainField(name, "table", ""));
  const printed = (/** @type {Table} */ { printed_with: totals = {} }) =>
    [totals, ...Object.values(totals)].flatMap((table) => strays(table, keys));
  const addons = encounter.addons
    .filter((name) => !forms.addons.includes(name))
    .map((key) => ({ key, remove: () => encounter.addons.splice(encounter.addons.indexOf(key), 1) }));
  return [
    ...encounter.combatants.flatMap((creature) => [...strays(creature, forms.combatant), ...printed(creature)]),
    ...strays(encounter.options, forms.options),
    ...addons,
  ];
}

/** @param {Bench} bench */
export function leftoversNotice(bench) {
  const names = new Set(leftovers(bench).map(({ key }) => title(key)));
  function removeAll() {
    for (const { remove } of leftovers(bench)) remove();
    return bench.rebuild();
  }
  const about = `${bench.forms.title} has no use for: ${[...names].join(", ")}. They are kept in case you change back, but the fight cannot start with them.`;
  return names.size > 0 && h("div", { class: "leftovers" }, h("p", {}, about), button("Remove them", removeAll));
}
