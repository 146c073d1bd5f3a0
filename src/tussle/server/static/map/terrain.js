// Draws the ground: the grid, the picture under it, walls, cover, difficult ground and hazards.

import { svg } from "../ui/dom.js";
import { centre, extent, outline } from "./geometry.js";

/** @import { Cells, Point } from "./geometry.js" */

/**
 * @typedef {object} Terrain
 * @property {Cells} cells
 * @property {number | null} width
 * @property {number | null} height
 * @property {Point[]} walls
 * @property {[Point, Point][]} thin_walls
 * @property {Point[]} cover
 * @property {Point[]} difficult
 * @property {{at: Point, name: string}[]} hazards
 */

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
 * @param {[Point, Point]} pair
 */
function edge(cells, pair) {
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
 * What is on the floor.
 * @param {Terrain} map
 */
export function drawFeatures(map) {
  const { cells } = map;
  const crate = (/** @type {Point} */ cell) => {
    const [x, y] = centre(cells, cell);
    return `M${x - 0.3} ${y - 0.3}h.6v.6h-.6zl.6 .6m0 -.6l-.6 .6`;
  };
  return [
    svg("path", { class: "difficult", d: shape(cells, map.difficult) }, svg("title", {}, "Difficult ground")),
    ...map.hazards.map(({ at, name }) =>
      svg("path", { class: "hazard", d: shape(cells, [at]) }, svg("title", {}, name)),
    ),
    ...map.hazards.map(({ at, name }) => {
      const transform = `translate(${centre(cells, at)}) scale(.01)`;
      return svg("text", { class: "map-label", transform, y: 5 }, name.slice(0, 13));
    }),
    svg("path", { class: "cover", d: map.cover.map(crate).join("") }, svg("title", {}, "Low cover")),
    svg("path", { class: "wall", d: shape(cells, map.walls) }, svg("title", {}, "Wall")),
    svg("path", { class: "thin-wall", d: map.thin_walls.map((pair) => edge(cells, pair)).join("") }),
  ];
}
