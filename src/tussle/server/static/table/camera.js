// Which part of the map is in view.

/** @import { Spot } from "../map/labels.js" */
/** @import { Point } from "./types.js" */

const [NEAREST, FARTHEST] = [2, 400]; // cells across
const MARGIN = 0.25;

export class Camera {
  #box = { x: 0, y: 0, width: 1, height: 1 };

  /**
   * @param {SVGSVGElement} canvas
   * @param {() => void} rescaled Called when a cell's size on the screen may have changed.
   */
  constructor(canvas, rescaled) {
    this.canvas = canvas;
    this.rescaled = rescaled;
    new ResizeObserver(rescaled).observe(canvas);
  }

  /**
   * @param {Point} from The top left.
   * @param {Point} to The bottom right.
   */
  frame([x, y], [right, bottom]) {
    this.#show({ x, y, width: right - x, height: bottom - y });
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#show({ ...this.#box, x: this.#box.x + dx, y: this.#box.y + dy });
  }

  /**
   * @param {number} factor Above 1 is closer.
   * @param {Point} [fixed] The point that stays where it is; by default, the middle.
   */
  zoom(factor, fixed) {
    const { x, y, width, height } = this.#box;
    const [aboutX, aboutY] = fixed ?? [x + width / 2, y + height / 2];
    const scale = Math.min(Math.max(width / factor, NEAREST), FARTHEST) / width;
    this.#show({
      x: aboutX + (x - aboutX) * scale,
      y: aboutY + (y - aboutY) * scale,
      width: width * scale,
      height: height * scale,
    });
  }

  /**
   * Pan as little as it takes to have some spots in view, and zoom out if that is not enough.
   * @param {Spot[]} spots
   */
  reveal(spots) {
    /** @type {(axis: "x" | "y", start: number, length: number) => Point} */
    const along = (axis, start, length) => {
      const values = spots.flatMap((spot) => [spot[axis] - spot.size / 2, spot[axis] + spot.size / 2]);
      const [least, most] = [Math.min(...values) - MARGIN, Math.max(...values) + MARGIN];
      return [Math.min(least, Math.max(start, most - length)), Math.max(length, most - least)];
    };
    const [[x, width], [y, height]] = [
      along("x", this.#box.x, this.#box.width),
      along("y", this.#box.y, this.#box.height),
    ];
    this.#show({ x, y, width, height });
  }

  /** @param {{x: number, y: number, width: number, height: number}} box */
  #show(box) {
    const zoomed = box.width !== this.#box.width || box.height !== this.#box.height;
    this.#box = box;
    this.canvas.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    if (zoomed) this.rescaled();
  }
}
