// The builder's map: placing creatures and painting ground, by pointer or by keyboard.

import { ARROWS, between, cellAt, covers, extent, nearestSide, outline, same, under } from "../map/geometry.js";
import { cellPxOf } from "../map/labels.js";
import { drawFloor, HAZARD_ESSENTIALS } from "../map/terrain.js";
import { button, field, select } from "../ui/controls.js";
import { h, put, svg } from "../ui/dom.js";
import { sheet } from "../ui/fields.js";
import { bounds, drawDraft, spanOf, terrainOf } from "./drawing.js";
import { clear, cycleDoor, paint, toggleThinWall, unbroken } from "./painting.js";

/** @import { Point } from "../map/geometry.js" */
/** @import { Bench } from "./builder.js" */
/** @import { Table } from "../ui/fields.js" */

const LEAST_CELL_PX = 22;
const PAINTING = "Click or drag to paint. With the keyboard: arrows, then Enter.";

/** @type {Record<string, [label: string, hint: string]>} */
const TOOLS = {
  place: ["Place", "Drag a creature, or choose one and click where it stands. With the keyboard: arrows, then Enter."],
  walls: ["Wall", PAINTING],
  thin_walls: ["Thin wall", "Click near a cell's side. With the keyboard: Shift and an arrow."],
  doors: ["Door", "Click near a cell's side; again to open it, and again to take it out. Or Shift and an arrow."],
  cover: ["Cover", PAINTING],
  difficult: ["Difficult", PAINTING],
  hazards: ["Hazard", PAINTING],
  erase: ["Erase", "Click or drag to clear the ground."],
};

/** @type {Record<string, typeof toggleThinWall>} The tools for the sides of cells. */
const BETWEEN_CELLS = { thin_walls: toggleThinWall, doors: cycleDoor };

/** @param {Bench} bench */
export function board(bench) {
  const { encounter } = bench;
  const { cells } = bench.forms;
  const map = encounter.map ?? {};
  let tool = "place";
  /** @type {Table} */
  let hazard = { at: [] };
  /** @type {Point} Where the pointer last was. */
  let trail = [0, 0];
  /** @type {Point} */
  let cursor = [0, 0];
  let drawnSize = "";

  const [below, above, marker] = [svg("g"), svg("g"), svg("path", { class: "cursor" })];
  const attributes = { class: "board drafting", tabindex: 0, role: "application", "aria-label": "Map" };
  const surface = svg("svg", attributes, below, above, marker);
  const [hint, hazardPanel] = [h("span"), h("div", { class: "hazard-form" })];
  const position = h("span", { "aria-live": "polite" });
  const tools = Object.entries(TOOLS).map(([name, [label]]) => button(label, () => use(name), { value: name }));

  /** @param {string} name */
  function use(name) {
    tool = name;
    if (tool === "hazards" && hazard.at.length) hazard = { at: [] };
    for (const one of tools) one.setAttribute("aria-pressed", String(one.value === tool));
    put(hint, TOOLS[tool][1]);
    hazardPanel.hidden = tool !== "hazards";
    drawHazard();
  }

  function drawHazard() {
    /** @type {Table[]} */
    const known = [...(map.hazards ?? [])];
    const choices = () => [
      ["-1", "A new hazard"],
      ...known.map((one, at) => [String(at), one.name ?? `Hazard ${at + 1}`]),
    ];
    const choose = (/** @type {string} */ at) => {
      hazard = known[Number(at)] ?? { at: [] };
      drawHazard();
      hazardPanel.querySelector("select")?.focus();
    };
    const menu = select(choices(), { chosen: String(known.indexOf(hazard)), changed: choose });
    const changed = () => {
      for (const [at, [, label]] of choices().entries()) menu.options[at].text = label;
      bench.changed();
    };
    const keys = sheet(bench.forms.hazard, HAZARD_ESSENTIALS, hazard, changed, ["at"]);
    const painted = known.includes(hazard) && [
      button("New hazard", () => choose("-1")),
      h("small", { class: "faint" }, "These boxes change every cell of this one."),
    ];
    put(hazardPanel, h("div", { class: "row" }, field("Painting", menu), painted), keys);
  }

  function draw() {
    const [terrain, size] = [terrainOf(bench), bounds(encounter)];
    if (String(size) !== drawnSize) {
      const [width, height] = extent(cells, ...size);
      surface.setAttribute("viewBox", `-.35 -.35 ${width + 0.45} ${height + 0.45}`);
      surface.style.minWidth = `${width * LEAST_CELL_PX}px`;
      surface.style.minHeight = `${height * LEAST_CELL_PX}px`;
      put(below, drawFloor(terrain, bench.picture));
      drawnSize = String(size);
    }
    put(above, drawDraft(bench, cellPxOf(surface)));
  }

  const inside = (/** @type {Point} */ cell) => bounds(encounter).every((end, i) => cell[i] >= 0 && cell[i] < end);

  /** @param {Point} cell */
  function aim(cell) {
    cursor = cell;
    marker.setAttribute("d", outline(cells, cell));
    put(position, cell.join(","));
  }

  /** @param {Point} cell */
  function mark(cell) {
    if (tool === "erase") clear(map, (other) => same(other, cell), true);
    else if (tool !== "place" && !BETWEEN_CELLS[tool]) paint(map, tool, cell, hazard);
  }

  function apply(dragging = false) {
    const occupant = encounter.combatants.find((one) => one.at && covers(one.at, spanOf(bench, one), cursor));
    if (tool === "place" && occupant && !dragging) return bench.select(occupant);
    if (tool === "place" && occupant && occupant !== bench.selected) return;
    if (tool === "place" && bench.selected) bench.selected.at = cursor;
    else mark(cursor);
    if (tool === "place") bench.select(bench.selected);
    if (tool === "hazards" && !dragging) drawHazard();
    return bench.changed();
  }

  /** @param {Point} neighbour */
  function fence(neighbour) {
    if (inside(neighbour)) BETWEEN_CELLS[tool](map, [cursor, neighbour]);
    bench.changed();
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const spot = under(surface, event);
    const pressed = event.type === "pointerdown";
    const dragged = event.buttons === 1 && !pressed && surface.hasPointerCapture(event.pointerId);
    const crossed = dragged ? unbroken(cells, [trail, ...between(trail, spot)]).slice(1) : [cellAt(cells, spot)];
    trail = spot;
    const stroke = crossed.filter(inside);
    const cell = stroke.pop();
    if (!cell || (!pressed && !stroke.length && same(cell, cursor))) return;
    stroke.forEach(mark);
    aim(cell);
    if (event.buttons !== 1) return;
    if (pressed) surface.setPointerCapture(event.pointerId);
    if (!BETWEEN_CELLS[tool]) apply(!pressed);
    else if (pressed) fence(nearestSide(cells, spot).side[1]);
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
    if (event.shiftKey && BETWEEN_CELLS[tool]) fence(next);
    else if (inside(next)) aim(next);
  });

  new ResizeObserver(draw).observe(surface); // labels keep their size on the screen
  use(tool);
  aim(cursor);
  const element = h(
    "div",
    { hidden: !encounter.map },
    h("div", { class: "row", role: "group", "aria-label": "Tools" }, tools),
    h("div", { class: "scroll" }, surface),
    h("p", { class: "faint hint" }, hint, position),
    hazardPanel,
  );
  return { element, draw, use };
}
