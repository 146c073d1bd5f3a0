// A creature in brief, the same in the turn order, on its card and on its turn.

import { h } from "../ui/dom.js";
import { initials, plain } from "../ui/words.js";
import { sideOf } from "./looks.js";

/** @import { Fight } from "./fight.js" */

/**
 * @param {Fight} fight
 * @param {string} who
 */
export const portrait = (fight, who) =>
  h("span", { class: `portrait ${sideOf(fight.view, who).class}`, "aria-hidden": "true" }, initials(fight.name(who)));

/**
 * The ruleset's counters. One that it began with is shown even at 0.
 * @param {Fight} fight
 * @param {string} who
 */
export function countersOf({ view: { setup, state } }, who) {
  const body = state.combatants[who];
  return Object.entries(setup.counters)
    .filter(([name]) => body[name] || setup.combatants[who].counters?.includes(name))
    .map(([name, label]) => `${label} ${body[name]}`);
}

/**
 * @param {Fight} fight
 * @param {string} who
 */
export function conditionTags({ view: { setup, state } }, who) {
  const { conditions, effects } = state.combatants[who];
  const about = (/** @type {string} */ name) =>
    [effects.find(({ condition }) => condition === name)?.text, setup.conditions[name]?.summary].filter(Boolean);
  const defeats = (/** @type {string} */ name) => Number(setup.conditions[name]?.defeats);
  return [...conditions]
    .sort((one, other) => defeats(other) - defeats(one))
    .map((name) => h("span", { class: "tag condition", title: plain(about(name).join(": ")) }, name));
}

/**
 * Its conditions, its counters, other effects, and what it has in hand.
 * @param {Fight} fight
 * @param {string} who
 */
export function tags(fight, who) {
  const { state } = fight.view;
  const body = state.combatants[who];
  const effects = body.effects.filter(({ condition }) => !body.conditions.includes(condition));
  const held = Object.entries(body.items).filter(([, { hands }]) => hands);
  return [
    ...(state.hidden.includes(who) ? [h("span", { class: "tag" }, "hidden")] : []),
    ...conditionTags(fight, who),
    ...[...countersOf(fight, who), ...effects.map(({ text }) => text)].map((text) => h("span", { class: "tag" }, text)),
    ...held.map(([id, { broken }]) => h("span", { class: "tag held" }, broken ? `broken ${id}` : id)),
  ];
}
