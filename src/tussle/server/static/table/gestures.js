// Turns a mouse or fingers on the map into taps, drags of tokens, strokes of a tool, panning and zooming.

import { between, under } from "../map/geometry.js";

/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./types.js" */

/**
 * @typedef {object} Handlers
 * @property {(who: string) => boolean} draggable
 * @property {(point: Point, who: string) => void} tap `who` is empty away from any token.
 * @property {(who: string, by: Point, shift: boolean) => void} drag
 * @property {() => void} drop
 * @property {() => boolean} painting Whether a press begins a stroke.
 * @property {(point: Point) => void} paint
 * @property {() => void} lift
 * @property {() => void} cancel
 */

const SLOP = 6; // pixels that a tap may wander

/**
 * @param {Camera} camera
 * @param {Handlers} handlers
 */
export function listen(camera, handlers) {
  const { canvas } = camera;
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @type {{start: PointerEvent, grip: Point, who: string, doing: "tap" | "drag" | "paint" | "pan" | "pinch"} | null} */
  let press = null;
  const apart = (/** @type {PointerEvent} */ one, /** @type {PointerEvent} */ other) =>
    Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    fingers.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
    if (press?.doing === "drag" || press?.doing === "paint") handlers.cancel();
    const who = /** @type {Element} */ (event.target).closest("[data-who]")?.getAttribute("data-who") ?? "";
    const doing = fingers.size > 1 ? "pinch" : !event.button && handlers.painting() ? "paint" : "tap";
    press = { start: event, grip: under(canvas, event), who, doing };
    if (doing === "paint") handlers.paint(press.grip);
  });

  canvas.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!press || !last) return;
    fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find((finger) => finger !== event);
    if (other) return camera.zoom(apart(event, other) / (apart(last, other) || 1), under(canvas, other));
    if (press.doing === "tap" && apart(event, press.start) > SLOP) {
      press.doing = press.who && handlers.draggable(press.who) ? "drag" : "pan";
    }
    const [x, y] = under(canvas, event);
    if (press.doing === "paint") for (const point of between(under(canvas, last), [x, y])) handlers.paint(point);
    if (press.doing === "pan") camera.pan(press.grip[0] - x, press.grip[1] - y);
    if (press.doing === "drag") handlers.drag(press.who, [x - press.grip[0], y - press.grip[1]], event.shiftKey);
  });

  canvas.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (press?.doing === "tap") handlers.tap(press.grip, press.who);
    if (press?.doing === "drag") handlers.drop();
    if (press?.doing === "paint") handlers.lift();
    press = null;
  });

  canvas.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    handlers.cancel();
    press = null;
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 600)), under(canvas, event));
    },
    { passive: false },
  );
}
