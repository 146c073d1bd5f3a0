// The game master's overrides, as forms that write `set`, `add` and `remove` commands.

import { dialog, h } from "../dom.js";
import { acceptDrops, fileButton } from "../prepare/widgets.js";
import { button, complaints, field, form, input, select, spellKeys } from "./controls.js";
import { capital, healthOf } from "./looks.js";
import { offerReinforcements } from "./reinforcing.js";

/** @import { Child } from "../dom.js" */
/** @import { Fight } from "./fight.js" */

/**
 * @param {string} label
 * @param {string} name
 * @param {string | number} [now]
 */
const number = (label, name, now) => field(label, input(name, { type: "number", placeholder: now }));

/**
 * @param {string} label
 * @param {string} name
 */
const text = (label, name, placeholder = "") => field(label, input(name, { placeholder }));

/**
 * @param {string} label
 * @param {string} name
 * @param {(string | string[])[]} options
 */
const pick = (label, name, options) => field(label, select(name, ["", ...options]));

/**
 * @param {string} label
 * @param {string} name
 */
const tick = (label, name) => field(label, input(name, { type: "checkbox", value: "true" }));

/**
 * @param {string} legend
 * @param {...(Child | Child[])} fields
 */
const part = (legend, ...fields) => h("fieldset", { class: "table-fields" }, h("legend", {}, legend), ...fields);

/**
 * @param {Fight} fight
 * @param {string} who
 */
function creatureFields(fight, who) {
  const { setup, state } = fight.view;
  const body = state.combatants[who];
  const others = state.order.filter((other) => other !== who).map((other) => [other, fight.name(other)]);
  const modifiable = Object.values(setup.actions).find(({ keys }) => keys.modifier && keys.to)?.keys.to.words ?? [];
  return [
    part(
      `Health: ${healthOf(fight.view, who).text}`,
      number("Damage", "damage"),
      number("Heal", "heal"),
      number("Hit points", "hp", body.hp),
      number("Nonlethal", "nonlethal", body.nonlethal),
    ),
    part(
      "Conditions and modifiers",
      pick("Gain", "gain", Object.keys(setup.conditions).sort()),
      text("Lose", "lose", body.conditions.join(",")),
      number("For rounds", "rounds", "for good"),
      text("Named modifier", "modifier", "bless:+1"),
      pick("Applies to", "to", modifiable),
      tick("For one roll", "once"),
    ),
    part(
      "Place and holds",
      setup.map && text("Position", "at", String(body.at)),
      number("Initiative", "initiative"),
      pick("Holds", "holds", [["none", "Nobody"], ...others]),
      pick("Kind of hold", "with", Object.keys(setup.holds)),
    ),
    part(
      "The ruleset's own",
      Object.entries(setup.counters).map(([name, label]) => number(capital(label), name, body[name])),
      text("Other keys", "others", "side=allies max-hp=30"),
    ),
  ];
}

/**
 * @param {Fight} fight
 * @param {string} who
 */
export function openOverrides(fight, who) {
  const { state, own_dice } = fight.view;
  const hidden = state.hidden.includes(who);
  const { line, complain } = complaints();
  const run = async (/** @type {string} */ command) => (await fight.submit(command, complain)) && box.close();
  const always = input("", { type: "checkbox", checked: own_dice.includes(who) });
  always.addEventListener("change", () => fight.askForDice(who, always.checked).catch(complain));
  const box = dialog(
    `Override ${fight.name(who)}`,
    h(
      "div",
      { class: "row" },
      !hidden && who !== state.turn && button("Give it the turn", () => run(`set ${who} turn=true`)),
      button(hidden ? "Reveal" : "Hide", () => run(`set ${who} hidden=${!hidden}`)),
      button("Remove", () => run(`remove ${who}`)),
      state.combatants[who].conditions.map((name) => button(`End ${name}`, () => run(`set ${who} lose=${name}`))),
      h("label", {}, always, " Always ask for its dice"),
    ),
    form(
      ({ others = "", ...values }) => run(`set ${who} ${spellKeys(values)} ${others}`.trim()),
      {},
      creatureFields(fight, who),
      line,
      h("button", { class: "primary" }, "Apply"),
    ),
  );
}

/** @param {Fight} fight */
export function openAdding(fight) {
  const { setup } = fight.view;
  const { line, complain } = complaints();
  /** @param {Record<string, string>} values */
  async function add({ id = "", others = "", ...values }) {
    const command = `add ${id.replace(/\s+/g, "-")} ${spellKeys(values)} ${others}`;
    if (await fight.submit(command.trim(), complain)) box.close();
  }
  const models = Object.keys(setup.combatants).map((who) => [who, fight.name(who)]);
  const fields = part(
    "The newcomer",
    field("Name", input("id", { required: true })),
    pick("A copy of", "like", models),
    number("How many", "count", 1),
    setup.map && field("Position", input("at", { required: true, placeholder: "COL,ROW" })),
    text("Side", "side"),
    number("Hit points", "hp"),
    number("Initiative", "initiative", "rolled"),
    tick("Hidden for now", "hidden"),
    text("Other keys", "others", "size=large"),
  );
  const bringIn = (/** @type {File | string} */ source) =>
    offerReinforcements(fight, source).then(() => box.close(), complain);
  const pasted = h("textarea", { rows: 3, spellcheck: "false", placeholder: "Paste here, or drop a file" });
  const paster = button("Bring in these", () => bringIn(pasted.value));
  const buttons = h("div", { class: "row" }, paster, fileButton("Choose a file…", "", bringIn));
  const box = dialog(
    "Add a creature",
    form(add, {}, fields, line, h("button", { class: "primary" }, "Add")),
    h("div", { class: "prep-stack table-aside" }, field("Or bring in stat blocks or a roster", pasted), buttons),
  );
  acceptDrops(box, bringIn);
}
