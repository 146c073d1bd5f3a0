// A creature's token. It is drawn 100 units across, then scaled, to keep its text crisp.

import { svg } from "../ui/dom.js";
import { capital, clipped, initials, numberOf } from "../ui/words.js";
import { UNDER } from "./labels.js";

/** @import { Label, Spot } from "./labels.js" */

/**
 * @typedef {object} Look
 * @property {string} name
 * @property {ReturnType<typeof side>} side
 * @property {number} size In cells.
 * @property {{share: number, class: string}} [health]
 * @property {string} [picture] A data URL.
 * @property {boolean} [afflicted] It is marked, as its conditions may have no room for a label.
 * @property {boolean} [active]
 * @property {boolean} [aimed]
 */

export const TOKEN_PX = 192;

const SIDE_MARKS = ["●", "▲", "■", "◆", "★", "✚"];
const SIGHTS = "M-47 -29v-18h18M29 -47h18v18M47 29v18h-18M-29 47h-18v-18";

/**
 * A side has a mark as well as a colour.
 * @param {string} name
 * @param {string[] | Record<string, number>} sides In order, or each with its number.
 */
export function side(name, sides) {
  const number = Array.isArray(sides) ? sides.indexOf(name) : sides[name];
  return { name, number, class: `side-${number % SIDE_MARKS.length}`, mark: SIDE_MARKS[number % SIDE_MARKS.length] };
}

/**
 * What goes inside a `.token` that has its side's class.
 * @param {Look} look
 */
export function face({ name, side, size, health, picture, afflicted, active, aimed }) {
  const ring = { r: 38, pathLength: 1, transform: "rotate(-90)" };
  return svg(
    "g",
    { transform: `scale(${size / 100})` },
    active && svg("circle", { class: "halo", r: 50 }),
    aimed && svg("path", { class: "sights", d: SIGHTS }),
    svg("circle", { class: "rim", r: health ? 42 : 36 }),
    health && svg("circle", { class: `vigour ${health.class}`, "stroke-dasharray": `${health.share} 1`, ...ring }),
    svg("circle", { class: "disc", r: 33 }),
    picture ? pictured(picture, numberOf(name), side.mark) : lettered(initials(name), side.mark),
    afflicted && svg("path", { class: "afflicted", d: "M32 -46l14 14l-14 14l-14 -14z" }),
  );
}

/**
 * @param {string} letters
 * @param {string} mark
 */
const lettered = (letters, mark) => [
  svg("text", { class: "side-mark", y: -17 }, mark),
  svg("text", { class: "initials", y: 13, "font-size": letters.length > 2 ? 26 : 32 }, letters),
];

/**
 * Like creatures have the same picture, so the number goes over it.
 * @param {string} href
 * @param {string} number
 * @param {string} mark
 */
function pictured(href, number, mark) {
  const area = { x: -30, y: -30, width: 60, height: 60, preserveAspectRatio: "xMidYMid slice" };
  const width = 14 + 15 * number.length;
  return [
    svg("image", { class: "picture", href, ...area }),
    svg("circle", { class: "plate", cx: -29, cy: -29, r: 10 }),
    svg("text", { class: "side-mark", x: -29, y: -25 }, mark),
    number !== "" && svg("rect", { class: "plate", x: 30 - width, y: -5, width, height: 28, rx: 12 }),
    number !== "" && svg("text", { class: "initials", x: 30 - width / 2, y: 18, "font-size": 26 }, number),
  ];
}

/**
 * @param {string} name
 * @param {Spot} spot
 * @returns {Label}
 */
export const nameLabel = (name, spot) => ({
  texts: [clipped(capital(name), 14)],
  kind: "name",
  spot,
  places: UNDER,
});
