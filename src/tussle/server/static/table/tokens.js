// Draws what stands and lies on the map. A token is drawn 100 units across, then scaled, to keep its text crisp.

import { percent, put, svg } from "../dom.js";
import { centre } from "../geometry.js";
import { capital, clipped, healthOf, initials, sideOf } from "./looks.js";

/** @import { Fight } from "./fight.js" */
/** @import { Landing, Point, View } from "./types.js" */
/** @typedef {{x: number, y: number, size: number}} Spot */

const MOST_BADGES = 2;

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
 * @param {string} text
 * @param {number} y
 * @param {string} kind
 */
function pill(text, y, kind) {
  const width = text.length * 7.6 + 14;
  return svg(
    "g",
    { class: `pill ${kind}`, transform: `translate(0 ${y})` },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", { y: 4.5 }, text),
  );
}

/**
 * @param {Fight} fight
 * @param {string} who
 * @param {number} size
 */
function face(fight, who, size) {
  const { view } = fight;
  const [side, health, name] = [sideOf(view, who), healthOf(view, who), fight.name(who)];
  const marks = [...(view.state.hidden.includes(who) ? ["hidden"] : []), ...view.state.combatants[who].conditions];
  const badges = marks.length > MOST_BADGES ? [marks[0], `+${marks.length - 1} more`] : marks;
  const body = svg(
    "g",
    { transform: `scale(${size / 100})` },
    who === view.state.turn && svg("circle", { class: "halo", r: 50 }),
    who === fight.target &&
      svg("path", { class: "sights", d: "M-47 -29v-18h18M29 -47h18v18M47 29v18h-18M-29 47h-18v-18" }),
    svg("circle", { class: "rim", r: 42 }),
    svg("circle", {
      class: `vigour ${health.class}`,
      r: 38,
      pathLength: 1,
      "stroke-dasharray": `${health.share} 1`,
      transform: "rotate(-90)",
    }),
    svg("circle", { class: "disc", r: 33 }),
    svg("text", { class: "side-mark", y: -15 }, side.mark),
    svg("text", { class: "initials", y: 12 }, initials(name)),
  );
  const tags = svg(
    "g",
    { transform: `scale(${Math.min(size, 1.2) / 100})` },
    pill(clipped(capital(name), 12), (42 * size) / Math.min(size, 1.2), "name"),
    badges.map((text, row) => pill(clipped(text, 13), (42 * size) / Math.min(size, 1.2) + 20 * (row + 1), "badge")),
  );
  return [svg("title", {}, [`${name} (${side.name})`, health.text, ...marks].join(", ")), body, tags];
}

/**
 * Tokens keep their elements, so that they slide to a new place.
 * @param {SVGGElement} layer
 * @param {Fight} fight
 */
export function drawTokens(layer, fight) {
  const { view } = fight;
  const old = new Map([...layer.children].map((token) => [token.getAttribute("data-who"), token]));
  // Lower ones first, so that nobody covers the tags that hang under a neighbour.
  for (const [who, { x, y, size }] of [...spots(view)].sort(([, one], [, other]) => other.y - one.y)) {
    const token = /** @type {SVGGElement} */ (old.get(who) ?? layer.appendChild(svg("g", { "data-who": who })));
    old.delete(who);
    const faded = view.state.hidden.includes(who) ? "unseen" : healthOf(view, who).share ? "" : "down";
    token.setAttribute("class", `token ${sideOf(view, who).class} ${faded}`);
    token.style.transform = `translate(${x}px, ${y}px)`;
    put(token, face(fight, who, size));
  }
  for (const token of old.values()) token.remove();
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
    const under = state.ground.slice(0, index).filter((other) => !setup.map || String(other.at) === String(at));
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
  const taken = Object.values(view.state.combatants).some((body) => String(body.at) === String(at));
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
