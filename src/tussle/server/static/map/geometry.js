// Where cells lie on the page. One unit is a square's side, or a hex's width.

/** @typedef {[number, number]} Point */
/** @typedef {[Point, Point]} Side Where two cells meet, as the pair of them. */
/** @typedef {"square" | "hex"} Cells */

const STRIDE = 0.25; // cells
const HEX_ROW = Math.sqrt(3) / 2;
const HEX_RADIUS = 1 / Math.sqrt(3);

/**
 * The middle of a cell, or of a creature that is `span` cells across.
 * @param {Cells} cells
 * @param {Point} cell
 * @returns {Point}
 */
export function centre(cells, [column, row], span = 1) {
  if (cells === "hex") return [column + 0.5 + (row & 1) / 2, row * HEX_ROW + HEX_RADIUS];
  return [column + span / 2, row + span / 2];
}

/**
 * A cell's outline, as SVG path data.
 * @param {Cells} cells
 * @param {Point} cell
 */
export function outline(cells, cell) {
  if (cells === "square") return `M${cell[0]} ${cell[1]}h1v1h-1z`;
  const [x, y] = centre(cells, cell);
  const side = HEX_RADIUS;
  return `M${x} ${y - side}l.5 ${side / 2}v${side}l-.5 ${side / 2}l-.5 ${-side / 2}v${-side}z`;
}

/**
 * The cell under a point.
 * @param {Cells} cells
 * @param {Point} point
 * @returns {Point}
 */
export function cellAt(cells, [x, y]) {
  if (cells === "square") return [Math.floor(x), Math.floor(y)];
  const above = Math.floor((y - HEX_RADIUS) / HEX_ROW);
  const [one, other] = [above, above + 1].map((row) => /** @type {Point} */ ([Math.floor(x - (row & 1) / 2), row]));
  const away = (/** @type {Point} */ cell) => Math.hypot(centre(cells, cell)[0] - x, centre(cells, cell)[1] - y);
  return away(one) <= away(other) ? one : other;
}

/**
 * The width and height that a map takes.
 * @param {Cells} cells
 * @param {number} columns
 * @param {number} rows
 * @returns {Point}
 */
export const extent = (cells, columns, rows) =>
  cells === "hex" ? [columns + 0.5, (rows - 1) * HEX_ROW + 2 * HEX_RADIUS] : [columns, rows];

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {string} text
 * @returns {Point | null}
 */
export function readCell(text) {
  const found = /^(-?\d+),(-?\d+)$/.exec(text);
  return found && [Number(found[1]), Number(found[2])];
}

/**
 * @param {Point | null | undefined} one
 * @param {Point} other
 */
export const same = (one, other) => one?.[0] === other[0] && one[1] === other[1];

/**
 * @param {Point[]} one
 * @param {Point[]} other
 */
export const sameSide = (one, other) => one.every((cell) => other.some((theirs) => same(cell, theirs)));

/**
 * The side that a point is nearest to, how far `away` from it the point is, and how far `along` it from its middle.
 * @param {Cells} cells
 * @param {Point} point
 */
export function nearestSide(cells, point) {
  const cell = cellAt(cells, point);
  const [x, y] = centre(cells, cell);
  const [dx, dy] = [point[0] - x, point[1] - y];
  const step = Math.PI / (cells === "hex" ? 3 : 2);
  const angle = Math.round(Math.atan2(dy, dx) / step) * step;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  /** @type {Side} */
  const side = [cell, cellAt(cells, [x + cos, y + sin])];
  return { side, away: 0.5 - dx * cos - dy * sin, along: Math.abs(dy * cos - dx * sin) };
}

/**
 * Whether a cell is under a creature.
 * @param {Point} at Its top left.
 * @param {number} span
 * @param {Point} cell
 */
export const covers = (at, span, cell) => at.every((from, axis) => cell[axis] >= from && cell[axis] < from + span);

/**
 * The point of a map that is under a pointer.
 * @param {SVGSVGElement} canvas
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {Point}
 */
export function under(canvas, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM()?.inverse());
  return [x, y];
}

/**
 * Points along a line, so that a quick stroke skips no cell.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
export function between([x1, y1], [x2, y2]) {
  const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / STRIDE);
  return Array.from({ length: steps }, (_, at) => [
    x1 + ((x2 - x1) * (at + 1)) / steps,
    y1 + ((y2 - y1) * (at + 1)) / steps,
  ]);
}
