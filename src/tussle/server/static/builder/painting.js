// Edits to a map's tables.

import { cellAt, same, sameSide } from "../map/geometry.js";
import { doorAt } from "../map/terrain.js";

/** @import { Cells, Point, Side } from "../map/geometry.js" */
/** @import { Door } from "../map/terrain.js" */
/** @import { Table } from "../ui/fields.js" */

const LAYERS = ["walls", "cover", "difficult"];

/**
 * The cells under some points that are close together. Each shares a side with the last, so nobody slips between two.
 * @param {Cells} cells
 * @param {Point[]} points
 */
export function unbroken(cells, points) {
  /** @type {Point[]} */
  const stroke = [];
  for (const cell of points.map((point) => cellAt(cells, point))) {
    const last = stroke.at(-1);
    if (cells === "square" && last && last[0] !== cell[0] && last[1] !== cell[1]) stroke.push([cell[0], last[1]]);
    if (!same(last, cell)) stroke.push(cell);
  }
  return stroke;
}

/**
 * How many cells and sides with something on them are among the doomed.
 * @param {Table} map
 * @param {(cell: Point) => boolean} doomed
 */
export function countOn(map, doomed) {
  const all = (/** @type {string} */ list, /** @type {string} */ key) =>
    (map[list] ?? []).flatMap((/** @type {Table} */ one) => one[key]);
  const cells = [...LAYERS.flatMap((layer) => map[layer] ?? []), ...all("hazards", "at")];
  const sides = [...(map.thin_walls ?? []), ...all("doors", "between")];
  return cells.filter(doomed).length + sides.filter((side) => side.some(doomed)).length;
}

/**
 * @param {Table} map
 * @param {(cell: Point) => boolean} doomed
 * @param {boolean} edgesToo Whether the thin walls and doors around those cells go as well.
 */
export function clear(map, doomed, edgesToo) {
  const kept = (/** @type {Point} */ cell) => !doomed(cell);
  for (const layer of LAYERS) map[layer] &&= map[layer].filter(kept);
  for (const hazard of map.hazards ?? []) hazard.at = hazard.at.filter(kept);
  map.hazards &&= map.hazards.filter((/** @type {Table} */ hazard) => hazard.at.length);
  if (edgesToo) clearSides(map, (side) => side.some(doomed));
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
 * @param {(side: Side) => boolean} doomed
 */
function clearSides(map, doomed) {
  const kept = (/** @type {Side} */ side) => !doomed(side);
  map.thin_walls &&= map.thin_walls.filter(kept);
  for (const door of map.doors ?? []) door.between = door.between.filter(kept);
  map.doors &&= map.doors.filter((/** @type {Door} */ door) => door.between.length);
}

/**
 * @param {Table} map
 * @param {Side} side
 */
export function toggleThinWall(map, side) {
  const there =
    !doorAt({ doors: map.doors ?? [] }, side) && map.thin_walls?.some((/** @type {Side} */ one) => sameSide(one, side));
  clearSides(map, (other) => sameSide(other, side));
  if (!there) map.thin_walls = [...(map.thin_walls ?? []), side];
}

/**
 * From no door to a closed one, to an open one, to none.
 * @param {Table} map
 * @param {Side} side
 */
export function cycleDoor(map, side) {
  const door = doorAt({ doors: map.doors ?? [] }, side);
  if (door && !door.open) door.open = true;
  else clearSides(map, (other) => sameSide(other, side));
  if (!door) map.doors = [...(map.doors ?? []), { between: [side], open: false }];
}
