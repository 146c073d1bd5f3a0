// The builder's map: placing creatures and painting ground, by pointer or by keyboard.

import { h, put, svg } from "../dom.js";
import { cellAt, extent, outline } from "../geometry.js";
import { bounds, features, ground, MARKS } from "./drawing.js";
import { form, plainField } from "./fields.js";
import { across, clear, paint, same, toggleThinWall } from "./terrain.js";
import { button, labelled, select } from "./widgets.js";

/** @import { Point } from "../geometry.js" */
/** @import { Bench } from "./builder.js" */
/** @import { Table } from "./types.js" */

const PAINTING = "Click or drag to paint. With the keyboard: arrows, then Enter.";

/** @type {Record<string, [label: string, hint: string]>} */
const TOOLS = {
  place: ["Place", "Choose a creature, then click where it stands. With the keyboard: arrows, then Enter."],
  walls: ["Wall", PAINTING],
  thin_walls: ["Thin wall", "Click near a cell's side. With the keyboard: Shift and an arrow."],
  cover: ["Cover", PAINTING],
  difficult: ["Difficult", PAINTING],
  hazards: ["Hazard", PAINTING],
  erase: ["Erase", "Click or drag to clear the ground."],
};

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A hazard has an effect's keys, less those about whoever uses it.
 * @param {Bench} bench
 */
function hazardFields({ forms }) {
  const effect = forms.combatant.find(({ name }) => name === "effects")?.fields ?? [];
  return [
    plainField("name", "text", "What the log calls it."),
    ...effect.filter(({ name }) => !["id", "cost", "range"].includes(name)),
    plainField("stops", "flag", "Movement ends in it. Default: whether it gives a condition."),
    plainField("at", "table", ""),
  ];
}

/** @param {Bench} bench */
export function board(bench) {
  const { encounter } = bench;
  const { cells } = bench.forms;
  const map = encounter.map ?? {};
  let tool = "place";
  /** @type {Table} */
  let hazard = map.hazards?.[0] ?? { at: [] };
  /** @type {Point} */
  let cursor = [0, 0];
  let drawnSize = "";

  const [below, above, marker] = [svg("g"), svg("g"), svg("path", { class: "prep-cursor" })];
  const attributes = { class: "prep-board", tabindex: 0, role: "application", "aria-label": "Map" };
  const surface = svg("svg", attributes, below, above, marker);
  const [hint, hazardPanel] = [h("span"), h("div", { class: "prep-hazard" })];
  const position = h("span", { "aria-live": "polite" });
  const tools = Object.entries(TOOLS).map(([name, [label]]) => {
    const mark = name in MARKS && h("span", { "aria-hidden": "true" }, `${MARKS[name]} `);
    return button([mark, label], () => use(name), { value: name });
  });

  /** @param {string} name */
  function use(name) {
    tool = name;
    for (const one of tools) one.setAttribute("aria-pressed", String(one.value === tool));
    put(hint, TOOLS[tool][1]);
    hazardPanel.hidden = tool !== "hazards";
    drawHazard();
  }

  function drawHazard() {
    /** @type {Table[]} */
    const known = map.hazards ?? [];
    const choices = [...known.map((one, at) => [String(at), one.name ?? "hazard"]), ["-1", "A new hazard"]];
    const menu = select(choices, String(known.indexOf(hazard)), (at) => {
      hazard = known[Number(at)] ?? { at: [] };
      drawHazard();
      hazardPanel.querySelector("select")?.focus();
    });
    const keys = form(hazardFields(bench), ["name", "damage", "condition", "save", "dc"], hazard, bench.changed);
    keys.querySelector(".prep-explained:has([aria-label=AT])")?.remove(); // its cells are painted, not typed
    put(hazardPanel, labelled("Painting", menu), keys);
  }

  function draw() {
    const size = bounds(encounter);
    if (String(size) !== drawnSize) {
      const [width, height] = extent(cells, ...size);
      surface.setAttribute("viewBox", `-.05 -.05 ${width + 0.1} ${height + 0.1}`);
      surface.style.minWidth = `${width * 22}px`;
      surface.style.minHeight = `${height * 22}px`;
      put(below, ground(cells, size, bench.picture));
      drawnSize = String(size);
    }
    put(above, features(cells, encounter, bench.selected));
  }

  const inside = (/** @type {Point} */ cell) => bounds(encounter).every((end, i) => cell[i] >= 0 && cell[i] < end);

  /** @param {Point} cell */
  function aim(cell) {
    cursor = cell;
    marker.setAttribute("d", outline(cells, cell));
    put(position, cell.join(","));
  }

  function apply(dragging = false) {
    const occupant = encounter.combatants.find(({ at }) => same(at, cursor));
    if (tool === "place" && occupant) return dragging || bench.select(occupant);
    if (tool === "place" && bench.selected) bench.selected.at = cursor;
    else if (tool === "erase") clear(map, (cell) => same(cell, cursor), true);
    else if (tool in MARKS && tool !== "thin_walls") paint(map, tool, cursor, hazard);
    if (tool === "place") bench.select(bench.selected);
    if (tool === "hazards" && !dragging) drawHazard();
    return bench.changed();
  }

  /** @param {Point} neighbour */
  function fence(neighbour) {
    if (inside(neighbour)) toggleThinWall(map, cursor, neighbour);
    bench.changed();
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(surface.getScreenCTM()?.inverse());
    const cell = cellAt(cells, [x, y]);
    const pressed = event.type === "pointerdown";
    if (!inside(cell) || (!pressed && same(cell, cursor))) return;
    aim(cell);
    if (event.buttons !== 1) return;
    if (pressed) surface.setPointerCapture(event.pointerId);
    if (tool !== "thin_walls") apply(!pressed);
    else if (pressed) fence(across(cells, [x, y]));
  }

  surface.addEventListener("pointerdown", point);
  surface.addEventListener("pointermove", point);
  surface.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return apply();
    /** @type {Point} */
    const next = [cursor[0] + step[0], cursor[1] + step[1]];
    if (event.shiftKey && tool === "thin_walls") fence(next);
    else if (inside(next)) aim(next);
  });

  use(tool);
  aim(cursor);
  const element = h(
    "div",
    { hidden: !encounter.map },
    h("div", { class: "row prep-tools", role: "group", "aria-label": "Tools" }, tools),
    h("div", { class: "prep-scroll" }, surface),
    h("p", { class: "faint prep-hint" }, hint, position),
    hazardPanel,
  );
  return { element, draw, use };
}
