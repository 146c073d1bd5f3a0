// The builder's controls for the whole encounter: its rules, and the size and picture of its map.

import { pictureButton } from "../importing/picture.js";
import { button, checkbox, field, select } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { control, listOf, optionList, plainField } from "../ui/fields.js";
import { newMap } from "./draft.js";
import { placeEverybody } from "./enlisting.js";
import { clear } from "./painting.js";

/** @import { Bench } from "./builder.js" */
/** @import { Field, Table } from "../ui/fields.js" */

/**
 * Drop the keys that a form does not have.
 * @param {Table} table
 * @param {Field[]} fields
 */
function prune(table, fields) {
  for (const key of Object.keys(table)) {
    const known = fields.find(({ name }) => name === key);
    if (!known) delete table[key];
    else if (known.kind === "forms") for (const entry of listOf(table[key])) prune(entry, known.fields);
  }
}

/** @param {Bench} bench */
export function rulesCard(bench) {
  const { encounter, catalog, forms } = bench;
  const choices = catalog.rulesets.map(({ name, title }) => [name, title]);
  const changed = (/** @type {string} */ name) => {
    const game = catalog.rulesets.find((one) => one.name === name);
    for (const creature of encounter.combatants) prune(creature, game?.combatant ?? []);
    Object.assign(encounter, { ruleset: name, addons: [], options: { ...game?.suggested_options } });
    return bench.rebuild();
  };
  const addons = [...new Set([...forms.addons, ...encounter.addons])].map((name) =>
    checkbox(`Add-on: ${name}`, encounter.addons.includes(name), (on) => {
      encounter.addons = on ? [...encounter.addons, name] : encounter.addons.filter((other) => other !== name);
      return bench.rebuild();
    }),
  );
  return h(
    "section",
    { class: "card rules", "aria-label": "Rules" },
    control(plainField("title", "text", "A name for the encounter."), encounter, bench.changed),
    field("Ruleset", select(choices, { chosen: encounter.ruleset, changed })),
    addons,
    button("Options…", () =>
      dialog("Options", optionList(forms.options, encounter.options, { changed: bench.changed })),
    ),
  );
}

/** @param {Bench} bench */
export function mapHeading(bench) {
  const { encounter } = bench;
  const { map } = encounter;
  const mapped = checkbox("Use a map", Boolean(map), async (on) => {
    encounter.map = on ? newMap() : undefined;
    if (!on) for (const creature of encounter.combatants) delete creature.at;
    await placeEverybody(encounter);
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
  const picture = pictureButton(Boolean(bench.picture), bench.setPicture);
  return h("header", { class: "row" }, h("h2", {}, "Map"), mapped, sizes, picture);
}
