// Draws what stands and lies on the map.

import { centre, same } from "../map/geometry.js";
import { face, pill } from "../map/token.js";
import { put, svg } from "../ui/dom.js";
import { clipped, initials, percent } from "../ui/words.js";
import { healthOf, sideOf } from "./looks.js";

/** @import { Fight } from "./fight.js" */
/** @import { Landing, Point, View } from "./types.js" */
/** @typedef {{x: number, y: number, size: number}} Spot */

/**
 * Where each token goes. Those in one cell share it; without a map, each side stands in a row.
 * @param {View} view
 */
export function spots(view) {
  const { setup, state } = view;
  const everybody = Object.keys(state.combatants);
  const place = (/** @type {string} */ who) => (setup.map ? String(state.combatants[who].at) : sideOf(view, who).name);
  /** @type {Map<string, Spot>} */
  const found = new Map();
  for (const who of everybody) {
    const company = everybody.filter((other) => place(other) === place(who));
    const rank = company.indexOf(who) - (company.length - 1) / 2;
    if (!setup.map) {
      found.set(who, { x: rank * 1.6, y: sideOf(view, who).number * 1.9, size: 1 });
      continue;
    }
    const { span } = setup.combatants[who];
    const [x, y] = centre(setup.map.cells, state.combatants[who].at, span);
    const shift = (rank * 1.1) / company.length;
    found.set(who, { x: x + shift, y: y + shift * 0.7, size: company.length > 1 ? span * 0.68 : span });
  }
  return found;
}

/**
 * @param {Fight} fight
 * @param {string} who
 * @param {number} size
 */
function token(fight, who, size) {
  const { view } = fight;
  const [side, health, name] = [sideOf(view, who), healthOf(view, who), fight.name(who)];
  const badges = [...(view.state.hidden.includes(who) ? ["hidden"] : []), ...view.state.combatants[who].conditions];
  return [
    svg("title", {}, [`${name} (${side.name})`, health.text, ...badges].join(", ")),
    ...face({ name, side, size, health, badges, active: who === view.state.turn, aimed: who === fight.target }),
  ];
}

/**
 * Tokens keep their elements, so that they slide to a new place.
 * @param {SVGGElement} layer
 * @param {Fight} fight
 */
export function drawTokens(layer, fight) {
  const { view } = fight;
  const old = new Map([...layer.children].map((piece) => [piece.getAttribute("data-who"), piece]));
  for (const [who, { x, y, size }] of spots(view)) {
    const piece = /** @type {SVGGElement} */ (old.get(who) ?? layer.appendChild(svg("g", { "data-who": who })));
    old.delete(who);
    const faded = view.state.hidden.includes(who) ? "unseen" : healthOf(view, who).share ? "" : "down";
    piece.setAttribute("class", `token ${sideOf(view, who).class} ${faded}`);
    piece.style.transform = `translate(${x}px, ${y}px)`;
    piece.dataset.y = String(y);
    put(piece, token(fight, who, size));
  }
  for (const piece of old.values()) piece.remove();
  Promise.allSettled(layer.getAnimations({ subtree: true }).map(({ finished }) => finished)).then(() => stack(layer));
}

/**
 * Lower ones first, so that nobody covers the tags that hang under a neighbour. It would cut a slide short.
 * @param {SVGGElement} layer
 */
function stack(layer) {
  const depth = (/** @type {Element} */ piece) => Number(piece.getAttribute("data-y"));
  const sorted = [...layer.children].sort((one, other) => depth(other) - depth(one));
  if (sorted.some((piece, index) => piece !== layer.children[index])) layer.append(...sorted);
}

/**
 * Each hold, as an arrow from the holder to the held.
 * @param {View} view
 */
export function drawHolds(view) {
  const placed = spots(view);
  return view.state.holds.map(({ holder, target, kind }) => {
    const [from, to] = [placed.get(holder), placed.get(target)];
    if (!from || !to) return null;
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const [alongX, alongY] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const [outX, outY] = alongX >= 0 ? [alongY, -alongX] : [-alongY, alongX];
    const rim = (/** @type {Spot} */ { x, y, size }) => [x + outX * size * 0.4, y + outY * size * 0.4];
    const [[x1, y1], [x2, y2]] = [rim(from), rim(to)];
    const [bendX, bendY] = [(x1 + x2) / 2 + outX * 0.6, (y1 + y2) / 2 + outY * 0.6];
    const d = `M${x1} ${y1}Q${bendX} ${bendY} ${x2} ${y2}`;
    const angle = (Math.atan2(y2 - bendY, x2 - bendX) * 180) / Math.PI;
    return svg(
      "g",
      { class: "hold", "data-hold": `${holder} ${kind} ${target}` },
      svg("path", { class: "link", d }),
      svg("path", { class: "barb", d: "M.07 0l-.2 -.1v.2z", transform: `translate(${x2} ${y2}) rotate(${angle})` }),
      svg("g", { transform: `translate(${bendX - outX * 0.17} ${bendY - outY * 0.17}) scale(.01)` }, pill(kind, 0, "")),
    );
  });
}

/** @param {View} view */
export function drawDropped({ setup, state }) {
  return state.ground.map(({ id, at }, index) => {
    const [x, y] = setup.map ? centre(setup.map.cells, at) : [0, -0.8];
    const under = state.ground.slice(0, index).filter((other) => !setup.map || same(other.at, at));
    const transform = `translate(${x} ${y - 0.38 + under.length * 0.18}) scale(.0085)`;
    return svg("g", { class: "dropped", transform }, pill(`↓ ${clipped(id, 12)}`, 0, "item"));
  });
}

/**
 * A creature where it is not yet.
 * @param {View} view
 * @param {string} who
 * @param {Point} at
 * @param {string} text
 */
export function ghost(view, who, at, text) {
  const { map, combatants } = view.setup;
  if (!map || !combatants[who]) return null;
  const { span, name } = combatants[who];
  const taken = Object.values(view.state.combatants).some((body) => same(body.at, at));
  const aside = taken ? "translate(24 -36) scale(.78)" : ""; // so that whoever is there stays in view
  const transform = `translate(${centre(map.cells, at, span)}) scale(${span / 100}) ${aside}`;
  return svg(
    "g",
    { class: `ghost ${sideOf(view, who).class}`, transform },
    svg("circle", { r: 36 }),
    svg("text", { class: "whose", y: -11 }, initials(name)),
    svg("text", { y: 14 }, text),
  );
}

/**
 * @param {View} view
 * @param {Landing[]} landings
 */
export const drawLandings = (view, landings) =>
  landings.map(({ who, at, chance }) => ghost(view, who, at, percent(chance)));
