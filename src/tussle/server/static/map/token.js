// A creature's token. It is drawn 100 units across, then scaled, to keep its text crisp.

import { svg } from "../ui/dom.js";
import { capital, clipped, initials } from "../ui/words.js";

/**
 * @typedef {object} Look
 * @property {string} name
 * @property {ReturnType<typeof side>} side
 * @property {number} size In cells.
 * @property {{share: number, class: string}} [health]
 * @property {string[]} [badges]
 * @property {boolean} [active]
 * @property {boolean} [aimed]
 */

const SIDE_MARKS = ["●", "▲", "■", "◆", "★", "✚"];
const MOST_BADGES = 2;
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
 * @param {string} text
 * @param {number} y
 * @param {string} kind
 */
export function pill(text, y, kind) {
  const width = text.length * 7.6 + 14;
  return svg(
    "g",
    { class: `pill ${kind}`, transform: `translate(0 ${y})` },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", { y: 4.5 }, text),
  );
}

/**
 * What goes inside a `.token` that has its side's class.
 * @param {Look} look
 */
export function face({ name, side, size, health, badges = [], active, aimed }) {
  const ring = { r: 38, pathLength: 1, transform: "rotate(-90)" };
  const body = svg(
    "g",
    { transform: `scale(${size / 100})` },
    active && svg("circle", { class: "halo", r: 50 }),
    aimed && svg("path", { class: "sights", d: SIGHTS }),
    svg("circle", { class: "rim", r: health ? 42 : 36 }),
    health && svg("circle", { class: `vigour ${health.class}`, "stroke-dasharray": `${health.share} 1`, ...ring }),
    svg("circle", { class: "disc", r: 33 }),
    svg("text", { class: "side-mark", y: -15 }, side.mark),
    svg("text", { class: "initials", y: 12 }, initials(name)),
  );
  const shown = badges.length > MOST_BADGES ? [badges[0], `+${badges.length - 1} more`] : badges;
  const scale = Math.min(size, 1.2);
  const foot = (42 * size) / scale;
  const tags = svg(
    "g",
    { transform: `scale(${scale / 100})` },
    pill(clipped(capital(name), 12), foot, "name"),
    shown.map((text, row) => pill(clipped(text, 13), foot + 20 * (row + 1), "badge")),
  );
  return [body, tags];
}
