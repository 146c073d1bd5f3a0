// Who is in the fight, in turn order.

import { button } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { capital, initials, plain } from "../ui/words.js";
import { healthOf, sideOf } from "./looks.js";
import { openAdding, openOverrides } from "./overrides.js";

/** @import { Fight } from "./fight.js" */

/**
 * @param {Fight} fight
 * @param {string} who
 */
export const portrait = (fight, who) =>
  h("span", { class: `portrait ${sideOf(fight.view, who).class}`, "aria-hidden": "true" }, initials(fight.name(who)));

/**
 * Its conditions, other effects, the ruleset's counters, and what it has in hand.
 * @param {Fight} fight
 * @param {string} who
 */
function tags(fight, who) {
  const { setup, state } = fight.view;
  const body = state.combatants[who];
  const effects = body.effects.filter(({ condition }) => !body.conditions.includes(condition));
  const about = (/** @type {string} */ name) =>
    [body.effects.find(({ condition }) => condition === name)?.text, setup.conditions[name]?.summary].filter(Boolean);
  const others = [
    ...(state.hidden.includes(who) ? ["hidden"] : []),
    ...effects.map(({ text }) => text),
    ...Object.entries(setup.counters).flatMap(([name, label]) => (body[name] ? [`${label} ${body[name]}`] : [])),
    ...Object.entries(body.items).flatMap(([id, { hands, broken }]) => (hands ? [broken ? `broken ${id}` : id] : [])),
  ];
  return [
    ...body.conditions.map((name) => h("span", { class: "tag condition", title: plain(about(name).join(": ")) }, name)),
    ...others.map((text) => h("span", { class: "tag" }, text)),
  ];
}

/**
 * @param {Fight} fight
 * @param {string} who
 */
function member(fight, who) {
  const { view } = fight;
  const [side, health, name] = [sideOf(view, who), healthOf(view, who), capital(fight.name(who))];
  const hidden = view.state.hidden.includes(who);
  const bar = h("span", { class: `health ${health.class}` });
  bar.style.backgroundSize = `${health.share * 100}% 100%`;
  const main = button(
    [
      portrait(fight, who),
      h("span", { class: "who" }, h("strong", {}, name), h("span", { class: "points" }, health.text)),
      bar,
      h("span", { class: "tags" }, h("span", { class: "allegiance" }, `${side.mark} ${side.name}`), tags(fight, who)),
    ],
    () => (hidden ? openOverrides(fight, who) : fight.aimAt(who)),
    { class: who === fight.target ? "member aimed" : "member", "data-key": `aim ${who}` },
  );
  const edit = { class: "more", "aria-label": `Override ${name}`, title: "Override", "data-key": `edit ${who}` };
  return h(
    "li",
    { "data-member": who, "aria-current": who === view.state.turn && "true", class: hidden && "unseen" },
    main,
    fight.isGm && button("✎", () => openOverrides(fight, who), edit),
  );
}

/**
 * `scrollIntoView` would scroll a phone's whole page as well.
 * @param {HTMLElement} list
 */
function showActive(list) {
  const [row, view] = [list.querySelector("[aria-current]") ?? list, list].map((one) => one.getBoundingClientRect());
  list.scrollBy(row.x + row.width / 2 - view.x - view.width / 2, row.y + row.height / 2 - view.y - view.height / 2);
}

/** @param {Fight} fight */
export function roster(fight) {
  const list = h("ol");
  let turn = "";
  fight.watch(["view", "target"], () => {
    const { order, hidden } = fight.view.state;
    redraw(
      list,
      [...order, ...hidden].map((who) => member(fight, who)),
    );
    if (turn !== fight.view.state.turn) showActive(list);
    turn = fight.view.state.turn;
  });
  const add =
    fight.isGm && button("+ Add", () => openAdding(fight), { class: "quiet", "aria-label": "Add a creature" });
  return h("section", { class: "roster", "aria-label": "Turn order" }, h("h2", {}, "Turn order", add), list);
}
