// Who is in the fight, in turn order; and the card of whoever is acting.

import { dialog, h } from "../dom.js";
import { button, redraw } from "./controls.js";
import { capital, healthOf, initials, plain, sideOf } from "./looks.js";
import { openAdding, openOverrides } from "./overrides.js";

/** @import { Fight } from "./fight.js" */

/**
 * @param {Fight} fight
 * @param {string} who
 */
const portrait = (fight, who) =>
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

/** @param {Fight} fight */
export function roster(fight) {
  const list = h("ol");
  fight.watch(["view", "target"], () => {
    const { order, hidden } = fight.view.state;
    redraw(
      list,
      [...order, ...hidden].map((who) => member(fight, who)),
    );
  });
  const add =
    fight.isGm && button("+ Add", () => openAdding(fight), { class: "quiet", "aria-label": "Add a creature" });
  return h("section", { class: "roster", "aria-label": "Turn order" }, h("h2", {}, "Turn order", add), list);
}

/** @param {Fight} fight */
function endTurn(fight) {
  const { lapsing } = fight.view;
  if (!lapsing.length) return fight.submit("next");
  const anyway = () => {
    box.close();
    fight.submit("next");
  };
  const box = dialog(
    "A hold is about to lapse",
    lapsing.map((text) => h("p", {}, capital(text))),
    h(
      "div",
      { class: "row" },
      button("Keep playing", () => box.close(), { class: "primary" }),
      button("End the turn anyway", anyway),
    ),
  );
}

/** @param {Fight} fight */
export function turnCard(fight) {
  const card = h("section", { class: "turn", "aria-label": "This turn" });
  fight.watch(["view"], () => {
    const { state, lapsing } = fight.view;
    const left = state.combatants[state.turn].left?.split(", ").filter(Boolean) ?? [];
    const whose = fight.isGm ? "" : fight.controls(state.turn) ? "Your turn" : "Waiting for their turn to end";
    redraw(
      card,
      portrait(fight, state.turn),
      h("h2", {}, capital(fight.name(state.turn)), whose && h("small", {}, whose)),
      fight.controls(state.turn) &&
        button("End turn", () => endTurn(fight), { class: "primary", disabled: !fight.mayAct, "data-key": "end" }),
      left.length > 0 &&
        h(
          "p",
          { class: "left" },
          "Left",
          left.map((text) => h("span", {}, text)),
        ),
      lapsing.map((text) => h("p", { class: "lapsing" }, `⚠ ${capital(text)}`)),
    );
  });
  return card;
}
