// The draft's map as SVG. Each kind of ground has a mark as well as a colour.

import { svg } from "../dom.js";
import { centre, extent, outline } from "../geometry.js";
import { LAYERS } from "./terrain.js";

/** @import { Cells, Point } from "../geometry.js" */
/** @import { Encounter, Table } from "./types.js" */

/** @type {Record<string, string>} */
export const MARKS = { walls: "■", thin_walls: "┃", cover: "▬", difficult: "≈", hazards: "▲" };

/** @type {Record<string, number>} */
const SQUARES_ACROSS = { large: 2, huge: 3, gargantuan: 4, colossal: 6 };

/**
 * @param {Encounter} encounter
 * @param {Table} creature
 */
export function sideClass({ combatants }, creature) {
  const sides = [...new Set(combatants.map(({ side, id }) => side ?? id))];
  return `prep-side-${sides.indexOf(creature.side ?? creature.id) % 6}`;
}

/** @param {Table} creature */
export function initials({ id = "?" }) {
  return String(id).slice(0, 2) + (String(id).match(/-(\d+)$/)?.[1] ?? "");
}

/**
 * The columns and rows to show. A map with no edge gets room around its creatures.
 * @param {Encounter} encounter
 * @returns {Point}
 */
export function bounds({ map, combatants }) {
  const room = (/** @type {number} */ axis) => Math.max(8, ...combatants.map(({ at }) => (at?.[axis] || 0) + 4));
  const side = (/** @type {number} */ cells) => Math.min(500, Math.max(1, cells));
  return [side(Number(map?.width) || room(0)), side(Number(map?.height) || room(1))];
}

/**
 * @param {Cells} cells
 * @param {Point} size
 * @param {string} picture
 */
export function ground(cells, [columns, rows], picture) {
  const [width, height] = extent(cells, columns, rows);
  const all = Array.from({ length: columns * rows }, (_, at) => outline(cells, [at % columns, (at / columns) | 0]));
  return [
    picture !== "" && svg("image", { href: picture, width, height, preserveAspectRatio: "none" }),
    svg("path", { class: "prep-grid", d: all.join("") }),
  ];
}

/**
 * @param {Cells} cells
 * @param {string} layer
 * @param {Point[]} places
 * @param {string} name
 */
function patch(cells, layer, places, name) {
  const marks = (layer === "walls" ? [] : places).map((cell) => {
    const [x, y] = centre(cells, cell);
    return svg("text", { x, y: y + 0.13 }, MARKS[layer]);
  });
  const d = places.map((cell) => outline(cells, cell)).join("");
  return svg("g", { class: `prep-${layer}` }, svg("title", {}, name), svg("path", { d }), marks);
}

/**
 * @param {Cells} cells
 * @param {Point[]} pair
 */
function thinWall(cells, pair) {
  const [[x1, y1], [x2, y2]] = pair.map((cell) => centre(cells, cell));
  const half = cells === "hex" ? 0.29 : 0.5;
  const [dx, dy] = [(y2 - y1) * half, (x1 - x2) * half];
  return svg("path", { class: "prep-thin", d: `M${(x1 + x2) / 2 - dx} ${(y1 + y2) / 2 - dy}l${2 * dx} ${2 * dy}` });
}

/**
 * @param {Cells} cells
 * @param {Encounter} encounter
 * @param {Table | undefined} selected
 */
export function features(cells, encounter, selected) {
  const { map = {}, combatants } = encounter;
  const placed = combatants.filter(({ at }) => at?.length === 2 && at.every(Number.isInteger));
  const tokens = placed.map((creature) => {
    const span = (cells === "square" && SQUARES_ACROSS[creature.size]) || 1;
    const [x, y] = centre(cells, creature.at, span);
    const classes = ["prep-token", sideClass(encounter, creature), creature.hidden ? "prep-unseen" : ""];
    return svg(
      "g",
      { class: classes.join(" "), transform: `translate(${x} ${y}) scale(${span})` },
      svg("title", {}, creature.id),
      creature === selected && svg("circle", { class: "prep-ring", r: 0.47 }),
      svg("circle", { r: 0.39 }),
      svg("text", { y: 0.1 }, initials(creature)),
    );
  });
  return [
    ...LAYERS.map((layer) => patch(cells, layer, map[layer] ?? [], layer)),
    ...(map.hazards ?? []).map((/** @type {Table} */ one) => patch(cells, "hazards", one.at, one.name ?? "hazard")),
    ...(map.thin_walls ?? []).map((/** @type {Point[]} */ pair) => thinWall(cells, pair)),
    ...tokens,
  ];
}
