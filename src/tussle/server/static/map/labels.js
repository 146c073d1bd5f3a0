// The words on a map. They stay large enough to read at any zoom, and one for which there is no room is left out.

import { svg } from "../ui/dom.js";

/** @typedef {{x: number, y: number, size: number}} Spot A middle and a width, in cells. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[across: number, down: number]} Place From a spot: 0 is on it, 1 at its edge, and 2 a label farther. */

/**
 * @typedef {object} Label
 * @property {string[]} texts The best first, and then shorter ones.
 * @property {string} kind Its class.
 * @property {Spot} spot What it is about.
 * @property {Place[]} places The best first. It takes one only if that is clear of other tokens.
 * @property {Place[]} [inACrowd] Where it can go otherwise, without seeming to be about somebody else.
 */

const [FONT, HEIGHT, PADDING, GAP] = [13, 18, 5, 1]; // in a label's own units
const [USUAL_SCALE, LEAST_FONT_PX] = [0.01, 10.5];

/** @type {Place[]} */
export const ON = [[0, 0]];
/** @type {Place[]} */
export const UNDER = [[0, 1]];
/** @type {Place[]} Never above, where it would seem to hang under another token. */
// biome-ignore format: a table
export const NEAR = [[0, 1], [0, 2], [1, 0], [-1, 0]];
/** @type {Place[]} */
// biome-ignore format: a table
export const AROUND = [...NEAR, [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1], [0, -2]];
/** @type {Place[]} Above first, since the labels of tokens hang under them. */
export const BESIDE = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5].flatMap((down) =>
  [0, 1, -1].map((across) => /** @type {Place} */ ([across, down])),
);

const ruler = document.createElement("canvas").getContext("2d");
if (ruler) ruler.font = `600 ${FONT}px system-ui, sans-serif`;

/** @param {string} text */
const widthOf = (text) => (ruler?.measureText(text).width ?? text.length * FONT) + 2 * PADDING;

/** @type {(x: number, y: number, width: number, height: number) => Box} */
const box = (x, y, width, height) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** @type {(one: Box, others: Box[]) => boolean} */
const clearOf = (one, others) =>
  others.every(
    (other) => one.right <= other.left || other.right <= one.left || one.bottom <= other.top || other.bottom <= one.top,
  );

/**
 * Each way to show a label, the best first.
 * @param {Label} label
 * @param {Place[]} places
 * @param {number} scale
 */
function candidates({ texts, spot }, places, scale) {
  const height = (HEIGHT + GAP) * scale;
  const edge = Math.max(0.42 * spot.size, 0.23 * spot.size + height / 2);
  return texts.flatMap((text) => {
    const width = (widthOf(text) + GAP) * scale;
    return places.map(([across, down]) => {
      const x = spot.x + across * (0.3 * spot.size + width / 2);
      const y = spot.y + Math.sign(down) * (edge + (Math.abs(down) - 1) * height * 1.001);
      return { text, x, y, room: box(x, y, width, height), tethered: Math.abs(down) > 1 || across !== 0 };
    });
  });
}

/**
 * @param {Label[]} labels The most important first.
 * @param {Spot[]} tokens Or arrows. No label covers the middle of one, where a token's letters and number are.
 * @param {number} cellPx How wide a cell is on the screen.
 */
export function drawLabels(labels, tokens, cellPx) {
  const scale = Math.max(USUAL_SCALE, LEAST_FONT_PX / FONT / cellPx);
  const taken = tokens.map(({ x, y, size }) => box(x, y, 0.56 * size, 0.44 * size));
  const [tethers, pills] = [svg("g"), svg("g")];
  for (const label of labels) {
    const others = tokens
      .filter((one) => one !== label.spot)
      .map(({ x, y, size }) => box(x, y + 0.05 * size, 0.7 * size, 0.8 * size));
    const best =
      candidates(label, label.places, scale).find(({ room }) => clearOf(room, taken) && clearOf(room, others)) ??
      candidates(label, label.inACrowd ?? [], scale).find(({ room }) => clearOf(room, taken));
    if (!best) continue;
    taken.push(best.room);
    if (best.tethered) tethers.append(tether(label, best));
    pills.append(pill(best.text, label.kind, `translate(${best.x} ${best.y}) scale(${scale})`));
  }
  return [tethers, pills];
}

/**
 * A line from the rim of what a label is about, for one that stands apart from it.
 * @param {Label} label
 * @param {{x: number, y: number}} to
 */
function tether({ spot, kind }, { x, y }) {
  const share = (0.3 * spot.size) / Math.hypot(x - spot.x, y - spot.y);
  const d = `M${spot.x + (x - spot.x) * share} ${spot.y + (y - spot.y) * share}L${x} ${y}`;
  return svg("path", { class: `tether ${kind}`, d });
}

/**
 * @param {string} text
 * @param {string} kind
 * @param {string} transform
 */
function pill(text, kind, transform) {
  const width = widthOf(text);
  return svg(
    "g",
    { class: `pill ${kind}`, transform },
    svg("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: HEIGHT / 2 }),
    svg("text", { y: 4.5 }, text),
  );
}

/** @param {SVGSVGElement} canvas */
export const cellPxOf = (canvas) => (canvas.isConnected && canvas.getScreenCTM()?.a) || 100;
