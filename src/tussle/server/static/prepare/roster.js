// The builder's list of creatures, and the form of the chosen one.

import { h, put } from "../dom.js";
import { enlist } from "./draft.js";
import { initials, sideClass } from "./drawing.js";
import { form } from "./fields.js";
import { openImport } from "./importing.js";
import { button } from "./widgets.js";

/** @import { Bench } from "./builder.js" */
/** @import { Table } from "./types.js" */

const ESSENTIAL = ["name", "side", "size", "initiative", "hidden", "items"];
const OWN_NUMBERS = 6;

/**
 * What every ruleset needs, and the first few numbers that are this one's own.
 * @param {Bench} bench
 */
function essentials({ catalog, forms }) {
  const shared = (/** @type {string} */ name) =>
    catalog.rulesets.every(({ combatant }) => combatant.some((field) => field.name === name));
  const own = forms.combatant.filter(({ name, kind }) => kind === "number" && !shared(name));
  const derived = own.find((field) => field.default === null);
  return [...ESSENTIAL, ...[...own.slice(0, OWN_NUMBERS), ...(derived ? [derived] : [])].map(({ name }) => name)];
}

/** @param {Bench} bench */
export function roster(bench) {
  const { encounter } = bench;
  const [list, sheet] = [h("div", { class: "prep-roster" }), h("div", { class: "prep-sheet" })];

  /** @param {Table} creature */
  function add(creature) {
    bench.select(enlist(encounter, creature));
    bench.changed();
    sheet.querySelector("input")?.select();
  }

  /** @param {Table} creature */
  function remove(creature) {
    encounter.combatants = encounter.combatants.filter((other) => other !== creature);
    bench.select(encounter.combatants.at(-1));
    bench.changed();
  }

  function drawList() {
    const rows = encounter.combatants.map((creature, index) => {
      const facts = [creature.side, creature.hidden && "hidden", encounter.map && !creature.at && "not placed"];
      const parts = [
        h("span", { class: `prep-badge ${sideClass(encounter, creature)}`, "aria-hidden": "true" }, initials(creature)),
        h("b", {}, creature.name ?? creature.id ?? "unnamed"),
        h("small", { class: "faint" }, facts.filter(Boolean).join(" · ")),
      ];
      const choose = () => {
        bench.select(creature);
        list.querySelectorAll("button")[index].focus();
      };
      return button(parts, choose, { "aria-current": creature === bench.selected && "true" });
    });
    put(list, rows.length ? rows : h("p", { class: "faint" }, "Nobody yet. Add a creature, or bring in a party."));
  }

  function drawSheet() {
    const creature = bench.selected;
    sheet.hidden = !creature;
    if (!creature) return;
    const actions = [button("Duplicate", () => add(creature)), button("Remove", () => remove(creature))];
    put(
      sheet,
      form(bench.forms.combatant, essentials(bench), creature, bench.changed),
      h("div", { class: "row" }, actions),
    );
  }

  const actions = [
    button("Add creature", () => add({ id: "creature", side: bench.selected?.side ?? "party" })),
    button("Bring in…", () => openImport(bench)),
  ];
  const heading = h("header", { class: "row" }, h("h2", {}, "Creatures"), actions);
  drawSheet();
  return { element: h("section", { class: "prep-card prep-creatures" }, heading, list, sheet), drawList, drawSheet };
}
