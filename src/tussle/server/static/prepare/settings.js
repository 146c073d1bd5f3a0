// The builder's controls for the whole encounter: its rules, and the size and picture of its map.

import { dialog, h } from "../dom.js";
import { newMap } from "./draft.js";
import { control, explained, listOf, plainField } from "./fields.js";
import { readPicture } from "./picture.js";
import { clear } from "./terrain.js";
import { button, checkbox, fileButton, labelled, select } from "./widgets.js";

/** @import { Bench } from "./builder.js" */
/** @import { Field, Table } from "./types.js" */

/**
 * Drop the keys that a form does not have.
 * @param {Table} table
 * @param {Field[]} fields
 */
function prune(table, fields) {
  for (const key of Object.keys(table)) {
    const field = fields.find(({ name }) => name === key);
    if (!field) delete table[key];
    else if (field.kind === "forms") for (const entry of listOf(table[key])) prune(entry, field.fields);
  }
}

/** @param {Bench} bench */
function openOptions({ forms, encounter, changed }) {
  const rows = explained(forms.options, encounter.options, changed);
  const search = h("input", { type: "search" });
  search.addEventListener("input", () => {
    for (const row of rows) row.hidden = !row.textContent?.toLowerCase().includes(search.value.toLowerCase());
  });
  dialog("Options", labelled("Find a ruling or a house rule", search), rows);
}

/** @param {Bench} bench */
export function rulesCard(bench) {
  const { encounter, catalog, forms } = bench;
  const choices = catalog.rulesets.map(({ name, title }) => [name, title]);
  const ruleset = select(choices, encounter.ruleset, (name) => {
    const fields = catalog.rulesets.find((one) => one.name === name)?.combatant ?? [];
    for (const creature of encounter.combatants) prune(creature, fields);
    Object.assign(encounter, { ruleset: name, addons: [], options: {} });
    return bench.rebuild();
  });
  const addons = [...new Set([...forms.addons, ...encounter.addons])].map((name) =>
    checkbox(`Add-on: ${name}`, encounter.addons.includes(name), (on) => {
      encounter.addons = on ? [...encounter.addons, name] : encounter.addons.filter((other) => other !== name);
      return bench.rebuild();
    }),
  );
  return h(
    "section",
    { class: "prep-card prep-rules", "aria-label": "Rules" },
    control(plainField("title", "text", "A name for the encounter."), encounter, bench.changed),
    labelled("Ruleset", ruleset),
    addons,
    button("Options…", () => openOptions(bench)),
  );
}

/** @param {Bench} bench */
export function mapHeading(bench) {
  const { encounter } = bench;
  const { map } = encounter;
  const mapped = checkbox("Use a map", Boolean(map), (on) => {
    encounter.map = on ? newMap() : undefined;
    if (!on) for (const creature of encounter.combatants) delete creature.at;
    return bench.rebuild();
  });
  if (!map) return h("header", { class: "row" }, h("h2", {}, "Map"), mapped);
  const sizes = ["width", "height"].map((name) => {
    const side = control(plainField(name, "number", "In cells."), map, bench.changed);
    side.addEventListener("change", () => {
      if (map.width > 0 && map.height > 0) clear(map, ([x, y]) => x >= map.width || y >= map.height, true);
      bench.changed();
    });
    return side;
  });
  const picture = bench.picture
    ? button("Remove picture", () => bench.setPicture(""))
    : fileButton("Picture…", "image/*", async (file) => bench.setPicture(await readPicture(file)));
  return h("header", { class: "row" }, h("h2", {}, "Map"), mapped, sizes, picture);
}
