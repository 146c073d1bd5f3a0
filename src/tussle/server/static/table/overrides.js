// The game master's overrides, as forms that write `set`, `add` and `remove` commands.

import { pasteBox } from "../importing/reading.js";
import { button, checkbox, field, form, input, select, submitBar, valuesOf } from "../ui/controls.js";
import { dialog, problemLine } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { acceptDrops } from "../ui/files.js";
import { capital, idFor } from "../ui/words.js";
import { healthOf } from "./looks.js";
import { cellField } from "./picking.js";
import { arrivalFields, arrivalKeys, offerLibrary, offerReinforcements } from "./reinforcing.js";
import { spellKeys, spellSheet } from "./spelling.js";
import { tokenPictureButton } from "./token_pictures.js";

/** @import { Choice } from "../ui/controls.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Fight } from "./fight.js" */

/** @type {(label: string, name: string, now?: string | number) => HTMLElement} */
const number = (label, name, now) => field(label, input({ name, type: "number", placeholder: now }));

/** @type {(label: string, name: string) => HTMLElement} */
const amount = (label, name) => field(label, input({ name, type: "number", min: 0 }));

/** @type {(label: string, name: string, example?: string) => HTMLElement} */
const text = (label, name, example) => field(label, input({ name, placeholder: example }));

/** @type {(label: string, name: string, choices: Choice[]) => HTMLElement} */
const pick = (label, name, choices) => field(label, select(["", ...choices], { name }));

/** @type {(label: string, name: string) => HTMLElement} */
const tick = (label, name) => checkbox(label, false, undefined, { name, value: "true" });

/** @type {(legend: string, ...fields: (Child | Child[])[]) => HTMLElement} */
const part = (legend, ...fields) => h("fieldset", { class: "fields" }, h("legend", {}, legend), ...fields);

/**
 * @param {Fight} fight
 * @param {string} who
 */
function creatureFields(fight, who) {
  const { setup, state } = fight.view;
  const { effect_words } = fight.reference;
  const body = state.combatants[who];
  const others = fight.named(state.order.filter((other) => other !== who));
  const items = [body, ...Object.values(state.combatants)].flatMap((one) => Object.keys(one.items));
  return [
    part(
      `Health: ${healthOf(fight.view, who).text}`,
      amount("Damage", "damage"),
      amount("Heal", "heal"),
      number("Hit points", "hp", body.hp),
      number("Nonlethal", "nonlethal", body.nonlethal),
    ),
    part(
      "Conditions and modifiers",
      pick("Gain", "gain", effect_words.condition),
      text("Named modifier", "modifier", "bless:+1"),
      pick("Applies to", "to", effect_words.to),
      effect_words.type.length > 0 && pick("Type of bonus", "type", effect_words.type),
      number("For rounds", "rounds", "for good"),
      tick("For one roll", "once"),
    ),
    part(
      "Place and holds",
      setup.map && cellField(fight, "Position", { name: "at", placeholder: String(body.at) }),
      number("Initiative", "initiative"),
      pick("Holds", "holds", [["none", "Nobody"], ...others]),
      pick("Kind of hold", "with", Object.keys(setup.holds)),
    ),
    part(
      "The rest",
      pick("Put in its hand", "item", [...new Set([...items, ...state.ground.map(({ id }) => id)])]),
      text("Give a new item", "give", "rope"),
      Object.entries(setup.counters).map(([name, label]) => number(capital(label), name, body[name])),
      text("Other keys", "others", "max-hp=30"),
    ),
  ];
}

/**
 * @param {Fight} fight
 * @param {string} who
 */
export function openOverrides(fight, who) {
  const { setup, state, own_dice } = fight.view;
  const { conditions, effects } = state.combatants[who];
  const hidden = state.hidden.includes(who);
  const { line, attempt, finish } = problemLine();
  const typed = form(() => set({}), { class: "stack" }, creatureFields(fight, who), submitBar("Apply", line));

  /**
   * A button's own change, with whatever has been typed. Keys apply in order, and only those who have arrived have a
   * place in the turn order.
   * @param {Record<string, string>} change
   */
  function set(change) {
    if (!typed.reportValidity()) return;
    const { others = "", at, ...values } = valuesOf(typed);
    const keys = { ...(at && { at }), ...(hidden ? { ...change, ...values } : { ...values, ...change }) };
    return finish(() => fight.submit(`set ${who} ${spellKeys(keys)} ${others}`));
  }

  const modifiers = effects.map(({ condition }) => condition).filter((name) => !setup.conditions[name]);
  const always = (/** @type {boolean} */ on) =>
    attempt(() => fight.configure({ own_dice: [...own_dice.filter((one) => one !== who), ...(on ? [who] : [])] }));
  dialog(
    `Override ${fight.name(who)}`,
    h(
      "div",
      { class: "row" },
      !hidden && who !== state.turn && button("Give it the turn", () => set({ turn: "true" })),
      button(hidden ? "Reveal" : "Hide", () => set({ hidden: String(!hidden) })),
      button("Remove", () => finish(() => fight.submit(`remove ${who}`))),
      [...conditions, ...modifiers].map((lose) => button(`End ${lose}`, () => set({ lose }))),
      tokenPictureButton(fight, who, finish),
      checkbox("Always ask for its dice", own_dice.includes(who), always),
    ),
    typed,
  );
}

/** @param {Fight} fight */
export function openAdding(fight) {
  const { setup } = fight.view;
  const { line, finish } = problemLine();
  /** @param {Record<string, string>} values */
  function add({ id: name = "", others = "", ...values }) {
    const { side, ...keys } = arrivalKeys(values);
    const words = spellSheet({ name: /(^|\s)name=/i.test(others) ? null : name, side });
    return finish(() => fight.submit(`add ${idFor(name)} ${words} ${spellKeys(keys)} ${others}`));
  }
  const fields = part(
    "The newcomer",
    field("Name", input({ name: "id", required: true })),
    pick("A copy of", "like", fight.named(Object.keys(setup.combatants))),
    number("Hit points", "hp"),
    text("Other keys", "others", "size=large"),
    arrivalFields(fight),
  );
  const bringIn = (/** @type {File[] | string} */ source) =>
    finish(() => offerReinforcements(fight, source, valuesOf(byHand)));
  const byHand = form(add, {}, fields, submitBar("Add", line));
  const library = button("From the library…", () => finish(() => offerLibrary(fight, valuesOf(byHand))));
  const pasting = pasteBox("Or bring in stat blocks or a roster", bringIn);
  const box = dialog("Add a creature", h("div", { class: "row" }, library), byHand, pasting);
  acceptDrops(box, (_, files) => bringIn(files));
}
