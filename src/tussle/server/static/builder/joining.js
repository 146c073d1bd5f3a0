// How chosen creatures join the draft: how many, and on which side.

import { button, field, form, input } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { enlist } from "./enlisting.js";

/** @import { Destination } from "../importing/choosing.js" */
/** @import { Bench } from "./builder.js" */

const USUAL_SIDES = ["party", "foes"];
const MOST_COPIES = 50;

/**
 * Those in the encounter, and until there are two, the usual ones.
 * @param {Bench} bench
 * @returns {string[]}
 */
function sidesOnOffer({ encounter }) {
  const present = encounter.combatants.flatMap(({ side }) => (side ? [String(side)] : []));
  const distinct = (/** @type {string[]} */ sides) =>
    sides.filter((side, index) => sides.findIndex((one) => one.toLowerCase() === side.toLowerCase()) === index);
  return distinct(distinct(present).length > 1 ? present : [...present, ...USUAL_SIDES]);
}

/**
 * Nothing in a stat block tells a hero from a monster, so each side has a button and none is the default.
 * @param {Bench} bench
 * @param {boolean} sided Whether their file gives all of them sides.
 * @returns {Destination}
 */
export const joining =
  (bench, sided = false) =>
  (submit) => {
    const count = input({ type: "number", min: 1, max: MOST_COPIES, placeholder: 1 });
    const other = input({ name: "side", required: true });

    /** @param {string} [side] */
    async function add(side) {
      if (!count.reportValidity()) return;
      await submit((chosen) => {
        const copies = chosen.flatMap((one) => Array(Number(count.value || 1)).fill(side ? { ...one, side } : one));
        return enlist(bench, copies);
      });
    }

    const tone = { class: !sided && "primary" };
    return h(
      "div",
      { class: "row adding" },
      field("How many", count),
      sided && button("Add on their own sides", () => add(), { class: "primary" }),
      sidesOnOffer(bench).map((side) => button(`Add to ${side}`, () => add(side), tone)),
      form(
        ({ side }) => side && add(side),
        { class: "row adding" },
        field("Another side", other),
        h("button", {}, "Add"),
      ),
    );
  };
