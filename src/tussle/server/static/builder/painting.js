// Edits to a map's tables.

import { cellAt, centre, same } from "../map/geometry.js";

/** @import { Cells, Point } from "../map/geometry.js" */
/** @import { Table } from "../ui/fields.js" */

const LAYERS = ["walls", "cover", "difficult"];

/**
 * @param {Table} map
 * @param {(cell: Point) => boolean} doomed
 * @param {boolean} edgesToo Whether the thin walls around those cells go as well.
 */
export function clear(map, doomed, edgesToo) {
  const kept = (/** @type {Point} */ cell) => !doomed(cell);
  for (const layer of LAYERS) map[layer] &&= map[layer].filter(kept);
  for (const hazard of map.hazards ?? []) hazard.at = hazard.at.filter(kept);
  map.hazards &&= map.hazards.filter((/** @type {Table} */ hazard) => hazard.at.length);
  if (edgesToo) map.thin_walls &&= map.thin_walls.filter((/** @type {Point[]} */ pair) => pair.every(kept));
}

/**
 * @param {Table} map
 * @param {string} layer One of `LAYERS`, or `hazards`.
 * @param {Point} cell
 * @param {Table} hazard The one being painted, which joins the map with its first cell.
 */
export function paint(map, layer, cell, hazard) {
  clear(map, (other) => same(other, cell), false);
  map[layer] ??= [];
  if (layer !== "hazards") map[layer].push(cell);
  else if (map.hazards.includes(hazard)) hazard.at.push(cell);
  else map.hazards.push(Object.assign(hazard, { at: [cell] }));
}

/**
 * @param {Table} map
 * @param {Point} one
 * @param {Point} other
 */
export function toggleThinWall(map, one, other) {
  /** @type {Point[][]} */
  const walls = map.thin_walls ?? [];
  const others = walls.filter((pair) => !pair.every((cell) => same(cell, one) || same(cell, other)));
  map.thin_walls = others.length < walls.length ? others : [...walls, [one, other]];
}

/**
 * The cell across the side that a point is nearest to.
 * @param {Cells} cells
 * @param {Point} point
 */
export function across(cells, point) {
  const [x, y] = centre(cells, cellAt(cells, point));
  const step = Math.PI / (cells === "hex" ? 3 : 2);
  const angle = Math.round(Math.atan2(point[1] - y, point[0] - x) / step) * step;
  return cellAt(cells, [x + Math.cos(angle), y + Math.sin(angle)]);
}
