// How ids, sides and health are shown, the same on the map as beside it.

/** @import { Point, View } from "./types.js" */

const SIDE_MARKS = ["●", "▲", "■", "◆", "★", "✚"];
/** @type {Record<string, number>} */
const ROUGHLY = { unhurt: 1, hurt: 0.66, "badly hurt": 0.25 };

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} id Such as `bull-rush`. */
export const title = (id) => capital(id.replace(/[-_]/g, " "));

/** @param {string} text From the reference, which is in Markdown. */
export const plain = (text) => text.replaceAll("`", "");

/**
 * @param {string} text
 * @param {number} most
 */
export const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text);

/** @param {string} name */
export function initials(name) {
  const [first = "?", ...rest] = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const last = rest.at(-1);
  return capital(last ? [...first][0] + [...last][0].toUpperCase() : [...first].slice(0, 2).join(""));
}

/**
 * @param {string} text
 * @returns {Point | null}
 */
export function readCell(text) {
  const found = /^(-?\d+),(-?\d+)$/.exec(text);
  return found && [Number(found[1]), Number(found[2])];
}

/**
 * A side has a mark as well as a colour.
 * @param {View} view
 * @param {string} who
 */
export function sideOf({ setup }, who) {
  const sides = [...new Set(Object.values(setup.combatants).map(({ side }) => side))];
  const name = setup.combatants[who].side;
  const number = sides.indexOf(name);
  return { name, number, class: `side-${number % SIDE_MARKS.length}`, mark: SIDE_MARKS[number % SIDE_MARKS.length] };
}

/**
 * @param {View} view
 * @param {string} who
 */
export function healthOf({ setup, state }, who) {
  const { hp, nonlethal = 0, health = "" } = state.combatants[who];
  const most = setup.combatants[who].hp ?? 1;
  const share = hp === undefined ? (ROUGHLY[health] ?? 1) : Math.max(0, Math.min(1, (hp - nonlethal) / most));
  const text = hp === undefined ? health : `${hp}/${most}${nonlethal ? `, ${nonlethal} nonlethal` : ""}`;
  return { share, text, class: share > 0.5 ? "well" : share > 0.25 ? "worn" : "failing" };
}
