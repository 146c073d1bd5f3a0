// Bringing creatures or a map into the draft: from a recent fight, a file of our own, or another program's.

import { call, routesOf } from "../api.js";
import { imported, offerCreatures, pasteBox } from "../importing/creatures.js";
import { readPicture } from "../importing/picture.js";
import { sidesOf } from "../table/looks.js";
import { button, field, input, select } from "../ui/controls.js";
import { dialog, problemLine } from "../ui/dialogs.js";
import { bullets, h, put } from "../ui/dom.js";
import { acceptDrops } from "../ui/files.js";
import { parsed, partyOf, textOf } from "./draft.js";
import { enlist, placeEverybody } from "./enlisting.js";

/** @import { Found } from "../importing/creatures.js" */
/** @import { Bench } from "./builder.js" */
/** @import { Encounter, FightSummary } from "./types.js" */

const LARGEST_OWN_FILE = 2_000_000;
const OUR_OWN = /^[ \t]*(\[\[ *combatants|(ruleset|combatants) *=)|"combatants"\s*:/im;
const NO_LOG = 1e9; // later than any revision

/**
 * An empty draft takes on the newcomers' ruleset.
 * @param {Bench} bench
 * @param {Encounter} source
 */
async function bringInOurs(bench, { ruleset, combatants }) {
  const { encounter } = bench;
  if (!combatants.length) throw new Error("There are no combatants in that.");
  if (ruleset && ruleset !== encounter.ruleset) {
    if (encounter.combatants.length || !bench.catalog.rulesets.some(({ name }) => name === ruleset)) {
      throw new Error(`Those are for ${ruleset}, and this encounter is for ${encounter.ruleset}.`);
    }
    Object.assign(encounter, { ruleset, addons: [], options: {} });
    await bench.rebuild();
  }
  await enlist(bench, combatants);
}

/**
 * @param {Bench} bench
 * @param {Found} found
 */
function offerMap(bench, { map, map_warnings, picture }) {
  const { line, finish } = problemLine();
  async function use() {
    const bytes = Uint8Array.from(atob(picture.split(",")[1] ?? ""), (letter) => letter.charCodeAt(0));
    const scaled = picture && (await readPicture(new File([bytes], "The map's image")));
    bench.encounter.map = map;
    for (const creature of bench.encounter.combatants) delete creature.at;
    await placeEverybody(bench.encounter);
    await bench.setPicture(scaled);
  }
  const about = `A map of ${map?.width}×${map?.height} squares. It replaces this one, and everybody is placed anew.`;
  const user = button("Use this map", () => finish(use), { class: "primary" });
  dialog("Import a map", h("div", { class: "stack" }, h("p", {}, about), bullets(map_warnings), user, line));
}

/**
 * @param {Bench} bench
 * @param {File | string} source
 */
export async function bringIn(bench, source) {
  // A file that is not text, such as a workbook, is for the importer, which says what is wrong with it.
  const text =
    typeof source === "string" ? source : source.size > LARGEST_OWN_FILE ? "" : await textOf(source).catch(() => "");
  if (OUR_OWN.test(text)) return bringInOurs(bench, await parsed(text));
  const found = await imported(bench.encounter.ruleset, source);
  if (found.map) return offerMap(bench, found);
  const side = input({ value: bench.encounter.combatants.length ? "foes" : "party" });
  const sided = (/** @type {object} */ creature) => ({ side: side.value.trim() || undefined, ...creature });
  const sideless = found.creatures.some((creature) => !creature.side);
  const game = h("p", { class: "faint" }, `Read for ${bench.forms.title}. For another game, change the ruleset first.`);
  offerCreatures(found, (chosen) => enlist(bench, chosen.map(sided)), [game, sideless && field("Side", side)]);
}

/** @param {Bench} bench */
export async function openImport(bench) {
  /** @type {FightSummary[]} */
  const fights = await call("GET", "/api/fights");
  const { line, attempt, finish } = problemLine();
  const take = (/** @type {File | string} */ source) => finish(() => bringIn(bench, source));

  const sides = h("div", { class: "row" });
  const showSides = (/** @type {string} */ fight) =>
    attempt(async () => {
      const offers = sidesOf(await call("GET", `${routesOf(fight).api}?since=${NO_LOG}`)).map((side) =>
        button(`Bring in ${side}`, () => finish(async () => bringInOurs(bench, await partyOf(fight, side)))),
      );
      put(sides, offers);
    });
  const choices = fights.map(({ id, title, ruleset, round }) => [id, `${title} (${ruleset}, round ${round})`]);
  const recent = field("From a recent fight, as they now stand", select(choices, { changed: showSides }));
  const pasting = pasteBox("From a party or an encounter file, stat blocks, a roster or a VTT map", take);
  const parts = h("div", { class: "stack" }, pasting, line, fights.length > 0 && [recent, sides]);
  acceptDrops(dialog("Bring in creatures", parts), take);
  if (fights.length) await showSides(fights[0].id);
}
