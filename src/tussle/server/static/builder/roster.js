// The builder's list of creatures, and the form of the chosen one.

import { button } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { sheet } from "../ui/fields.js";
import { initials } from "../ui/words.js";
import { nameOf, sideOf } from "./drawing.js";
import { enlist } from "./enlisting.js";
import { openImport } from "./importing.js";
import { openLibrary } from "./library.js";
import { tokenPictureButton } from "./token_pictures.js";

/** @import { Bench } from "./builder.js" */
/** @import { Table } from "../ui/fields.js" */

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
  const [list, editor] = [h("div", { class: "cast" }), h("div", { class: "editor" })];

  /** @param {Table} creature */
  function add(creature) {
    enlist(bench, [creature]);
    editor.querySelector("input")?.select();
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
        h(
          "span",
          { class: `portrait ${sideOf(encounter, creature).class}`, "aria-hidden": "true" },
          initials(nameOf(creature)),
        ),
        h("b", {}, nameOf(creature)),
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
    editor.hidden = !creature;
    if (!creature) return;
    const actions = [button("Duplicate", () => add(creature)), button("Remove", () => remove(creature))];
    put(
      editor,
      sheet(bench.forms.combatant, essentials(bench), creature, bench.changed),
      h(
        "div",
        { class: "row" },
        actions,
        tokenPictureButton(creature, () => bench.select(creature)),
      ),
    );
  }

  const actions = [
    button("Add creature", () => add({ id: "creature", side: bench.selected?.side ?? "party" })),
    button("Bring in…", () => openImport(bench)),
    button("Library…", () => openLibrary(bench)),
  ];
  const heading = h("header", { class: "row" }, h("h2", {}, "Creatures"), actions);
  drawSheet();
  return { element: h("section", { class: "card creatures" }, heading, list, editor), drawList, drawSheet };
}
