// How sides and health are shown, the same on the map as beside it.

import { side } from "../map/token.js";

/** @import { View } from "./types.js" */

/** @type {Record<string, number>} */
const ROUGHLY = { unhurt: 1, hurt: 0.66, "badly hurt": 0.25, down: 0 };

/** @param {View} view */
export const sidesOf = ({ setup }) => [...new Set(Object.values(setup.combatants).map((one) => one.side))];

/**
 * @param {View} view
 * @param {string} who
 */
export const sideOf = (view, who) => side(view.setup.combatants[who].side, view.setup.sides);

/**
 * @param {View} view
 * @param {string} who
 */
export function healthOf({ setup, state }, who) {
  const { hp, nonlethal = 0, conditions, health: seen = "" } = state.combatants[who];
  const health = conditions.includes("down") ? "down" : seen;
  const most = setup.combatants[who].hp ?? 1;
  const share = hp === undefined ? (ROUGHLY[health] ?? 1) : Math.max(0, Math.min(1, (hp - nonlethal) / most));
  const text = hp === undefined ? health : `${hp}/${most}${nonlethal ? `, ${nonlethal} nonlethal` : ""}`;
  return { share, text, class: share > 0.5 ? "well" : share > 0.25 ? "worn" : "failing" };
}
