// Bringing creatures into the draft from a recent fight, or from a file.

import { call, fightPath } from "../api.js";
import { dialog, h, put } from "../dom.js";
import { enlist, parsed, partyOf, textOf } from "./draft.js";
import { isOurOwn, offerImport } from "./foreign.js";
import { acceptDrops, button, fileButton, labelled, problemLine, select, sidesOf } from "./widgets.js";

/** @import { Bench } from "./builder.js" */
/** @import { Encounter, Listed } from "./types.js" */

const LARGEST_OWN_FILE = 2_000_000;

const NO_LOG = 1e9; // later than any revision

/**
 * An empty draft takes on the newcomers' ruleset.
 * @param {Bench} bench
 * @param {Encounter} source
 */
async function bringIn(bench, { ruleset, combatants }) {
  const { encounter } = bench;
  if (!combatants.length) throw new Error("There are no combatants in that.");
  if (ruleset && ruleset !== encounter.ruleset) {
    if (encounter.combatants.length || !bench.catalog.rulesets.some(({ name }) => name === ruleset)) {
      throw new Error(`Those are for ${ruleset}, and this encounter is for ${encounter.ruleset}.`);
    }
    Object.assign(encounter, { ruleset, addons: [], options: {} });
  }
  [bench.selected] = combatants.map((creature) => enlist(encounter, creature));
  await bench.rebuild();
}

/**
 * An encounter or a party of our own, or anything that can be imported.
 * @param {Bench} bench
 * @param {File | string} source
 */
export async function bringInAny(bench, source) {
  const text = typeof source === "string" ? source : source.size > LARGEST_OWN_FILE ? "" : await textOf(source);
  await (isOurOwn(text) ? bringIn(bench, await parsed(text)) : offerImport(bench, source));
}

/** @param {Bench} bench */
export async function openImport(bench) {
  /** @type {Listed[]} */
  const fights = await call("GET", "/fights");
  const { line, attempt } = problemLine();
  const take = (/** @type {() => Promise<void>} */ work) =>
    attempt(async () => {
      await work();
      box.close();
    });
  const takeFile = (/** @type {File} */ file) => take(() => bringInAny(bench, file));

  const sides = h("div", { class: "row" });
  const showSides = (/** @type {string} */ fight) =>
    attempt(async () => {
      const { view } = await call("GET", `${fightPath(fight)}?since=${NO_LOG}`);
      const offers = sidesOf(view).map((side) =>
        button(`Bring in ${side}`, () => take(async () => bringIn(bench, await partyOf(fight, side)))),
      );
      put(sides, offers);
    });
  const choices = fights.map(({ id, title, ruleset, round }) => [id, `${title || id} (${ruleset}, round ${round})`]);
  const text = h("textarea", { rows: 6, spellcheck: "false", placeholder: "Paste here, or drop a file" });
  const pasted = button("Bring in these", () => take(() => bringInAny(bench, text.value)), { class: "primary" });
  const box = dialog(
    "Bring in creatures",
    h(
      "div",
      { class: "prep-stack" },
      fights.length > 0 && [labelled("From a recent fight, as they now stand", select(choices, "", showSides)), sides],
      labelled("From a party or an encounter file, stat blocks, a roster or a VTT map", text),
      h("div", { class: "row" }, pasted, fileButton("Choose a file…", "", takeFile)),
      line,
    ),
  );
  acceptDrops(box, takeFile);
  if (fights.length) await showSides(fights[0].id);
}
