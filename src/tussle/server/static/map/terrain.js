// Draws the ground: the grid, the picture under it, walls, doors, cover, difficult ground and hazards.

import { svg } from "../ui/dom.js";
import { clipped } from "../ui/words.js";
import { centre, extent, outline, sameSide } from "./geometry.js";
import { AROUND, ON } from "./labels.js";

/** @import { Cells, Point, Side } from "./geometry.js" */
/** @import { Label } from "./labels.js" */
/** @typedef {{between: Side[], open: boolean}} Door */
/** @typedef {{at: Point, name: string}} Hazard One of its cells. */

/**
 * @typedef {object} Terrain
 * @property {Cells} cells
 * @property {number | null} width
 * @property {number | null} height
 * @property {Point[]} walls
 * @property {Side[]} thin_walls
 * @property {Door[]} doors
 * @property {Point[]} cover
 * @property {Point[]} difficult
 * @property {Hazard[]} hazards
 */

export const HAZARD_ESSENTIALS = ["name", "damage", "condition", "save", "dc", "hidden"];

const ENDLESS = "M-2000 -2000h4000v4000h-4000z";

/**
 * @param {string} id
 * @param {Point} size
 * @param {string} d
 */
const pattern = (id, [width, height], d) =>
  svg("pattern", { id, width, height, patternUnits: "userSpaceOnUse" }, svg("path", { d, class: id }));

/**
 * @param {number} columns
 * @param {number} rows
 * @returns {Point[]}
 */
const block = (columns, rows, from = 0) =>
  Array.from({ length: columns * rows }, (_, index) => [from + (index % columns), from + Math.floor(index / columns)]);

/**
 * @param {Cells} cells
 * @param {Point[]} some
 */
const shape = (cells, some) => some.map((cell) => outline(cells, cell)).join("");

/**
 * The edge that two neighbouring cells share.
 * @param {Cells} cells
 * @param {Side} pair
 */
export function edge(cells, pair) {
  const [[x1, y1], [x2, y2]] = pair.map((cell) => centre(cells, cell));
  const half = (cells === "hex" ? 1 / Math.sqrt(3) : 1) / 2;
  const [dx, dy] = [(y1 - y2) * half, (x2 - x1) * half];
  return `M${(x1 + x2) / 2 - dx} ${(y1 + y2) / 2 - dy}l${2 * dx} ${2 * dy}`;
}

/**
 * The numbers of the columns and rows, by which the log names a cell.
 * @param {Terrain} map
 */
function axes({ cells, width, height }) {
  const label = (/** @type {number} */ number, /** @type {Point} */ at) =>
    svg("text", { class: "axis", transform: `translate(${at}) scale(.01)`, y: 6 }, number);
  return [
    ...Array.from({ length: width ?? 0 }, (_, column) => label(column, [centre(cells, [column, 0])[0], -0.17])),
    ...Array.from({ length: height ?? 0 }, (_, row) => label(row, [-0.17, centre(cells, [0, row])[1]])),
  ];
}

/**
 * The grid, and the picture under it.
 * @param {Terrain} map
 * @param {string} picture A data URL, or empty.
 */
export function drawFloor(map, picture) {
  const { cells, width, height } = map;
  const size = width && height ? extent(cells, width, height) : null;
  const floor =
    !width || !height ? ENDLESS : cells === "hex" ? shape(cells, block(width, height)) : `M0 0h${width}v${height}H0z`;
  const [pictureWidth, pictureHeight] = size ?? [20, 20];
  return [
    svg(
      "defs",
      {},
      pattern("grid-lines", [1, cells === "hex" ? Math.sqrt(3) : 1], shape(cells, block(3, 4, -1))),
      pattern("rough", [0.25, 0.25], "M.03 .16l.06 -.08l.06 .08"),
      pattern("stripes", [0.25, 0.25], "M-.125 .125l.25 -.25M0 .25l.25 -.25M.125 .375l.25 -.25"),
    ),
    svg("path", { class: "floor", d: floor }),
    picture !== "" &&
      svg("image", {
        href: picture,
        width: pictureWidth,
        height: pictureHeight,
        preserveAspectRatio: size ? "none" : "xMinYMin",
      }),
    svg("path", { class: "grid", d: floor }),
    ...axes(map),
  ];
}

/**
 * @param {{doors: Door[]}} map
 * @param {Side} side
 */
export const doorAt = ({ doors }, side) => doors.find(({ between }) => between.some((one) => sameSide(one, side)));

/**
 * A closed door fills its gap. An open one stands at an angle to it.
 * @param {Cells} cells
 * @param {Door} door
 */
function drawDoor(cells, { between, open }) {
  const width = cells === "hex" ? 1 / Math.sqrt(3) : 1;
  const leaves = between.map((pair) => {
    const [[x1, y1], [x2, y2]] = pair.map((cell) => centre(cells, cell));
    const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI + 90;
    const leaf = open ? { width: 0.6, transform: "rotate(-65 -.45 0)" } : { width: 0.9 };
    return svg(
      "g",
      { transform: `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) rotate(${angle}) scale(${width} 1)` },
      svg("path", { class: "threshold", d: "M-.5 -.2h1v.4h-1z" }),
      svg("path", { class: "sill", d: "M-.5 0h1" }),
      svg("rect", { x: -0.45, y: open ? -0.05 : -0.09, height: open ? 0.1 : 0.18, rx: 0.03, ...leaf }),
    );
  });
  const title = svg("title", {}, open ? "Open door" : "Closed door");
  return svg("g", { class: `door ${open ? "open" : "closed"}` }, title, leaves);
}

/**
 * What is on the floor.
 * @param {Terrain} map
 * @param {Hazard[]} hidden
 */
export function drawFeatures(map, hidden) {
  const { cells } = map;
  const crate = (/** @type {Point} */ cell) => {
    const [x, y] = centre(cells, cell);
    return `M${x - 0.3} ${y - 0.3}h.6v.6h-.6zl.6 .6m0 -.6l-.6 .6`;
  };
  /** @type {(hazard: Hazard, kind: string, title: string) => SVGElement} */
  const danger = ({ at }, kind, title) => svg("path", { class: kind, d: outline(cells, at) }, svg("title", {}, title));
  const thinWalls = map.thin_walls.filter((side) => !doorAt(map, side));
  return [
    svg("path", { class: "difficult", d: shape(cells, map.difficult) }, svg("title", {}, "Difficult ground")),
    ...map.hazards.map((one) => danger(one, "hazard", one.name)),
    ...hidden.map((one) => danger(one, "hazard unseen", `${one.name}, hidden from the players`)),
    svg("path", { class: "cover", d: map.cover.map(crate).join("") }, svg("title", {}, "Low cover")),
    svg("path", { class: "wall", d: shape(cells, map.walls) }, svg("title", {}, "Wall")),
    svg("path", { class: "thin-wall", d: thinWalls.map((pair) => edge(cells, pair)).join("") }),
    ...map.doors.map((door) => drawDoor(cells, door)),
  ];
}

/**
 * A name for each patch of a hazard's cells.
 * @param {Terrain} map
 * @param {Hazard[]} hidden
 * @returns {Label[]}
 */
export function hazardLabels({ cells, hazards }, hidden) {
  const all = [...hazards, ...hidden.map(({ at, name }) => ({ at, name: `hidden ${name}` }))];
  const unlabelled = new Map(all.map(({ at, name }) => [`${at} ${name}`, { at, name }]));
  const labels = [];
  for (const [key, { at: first, name }] of unlabelled) {
    const patch = [first];
    unlabelled.delete(key);
    for (const [x, y] of patch) {
      const around = block(3, 3, -1).map(([dx, dy]) => /** @type {Point} */ ([x + dx, y + dy]));
      patch.push(...around.filter((cell) => unlabelled.delete(`${cell} ${name}`)));
    }
    const [x, y] = centre(cells, patch[Math.floor((patch.length - 1) / 2)]);
    const places = [...ON, ...AROUND];
    labels.push({ texts: [clipped(name, 20)], kind: "danger", spot: { x, y, size: 0.5 }, places });
  }
  return labels;
}
