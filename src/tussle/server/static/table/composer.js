// Any action by anybody, with any of its keys: as a form that is built from the action's declaration, or typed.

import { dialog, h, put } from "../dom.js";
import { button, complaints, field, form, input, select, spellKeys } from "./controls.js";
import { plain, title } from "./looks.js";

/** @import { Fight } from "./fight.js" */
/** @import { Key } from "./types.js" */

/**
 * @param {string} name
 * @param {Key} key
 */
function keyField(name, key, value = "") {
  const words = key.kind === "flag" ? ["true", "false"] : key.kind === "word" ? key.words : [];
  const placeholder = key.kind === "cell" && "COL,ROW";
  const control = words.length
    ? select(name, ["", ...words], value)
    : input(name, { value, placeholder, type: key.kind === "number" ? "number" : "text" });
  const label = field(title(name), control);
  if (key.default) label.title = `Default: ${plain(key.default)}`;
  label.append(h("small", {}, plain(key.question), key.kind === "list" && ` (${key.words.join(", ")})`));
  return label;
}

/**
 * @param {Fight} fight
 * @param {{actor: string, action?: string, target?: string | null, keys?: Record<string, string>}} start
 */
export function openComposer(fight, start) {
  const { setup, state } = fight.view;
  const named = (/** @type {string[]} */ some) => some.map((who) => [who, fight.name(who)]);
  const actor = select("", named(state.order.filter((who) => fight.controls(who))), start.actor);
  const ids = Object.keys(setup.actions).map((id) => [id, title(id)]);
  const action = select("", ids, start.action);
  const aimed = (start.target ?? fight.target).split(",");
  const ticks = state.order.map((who) => input("", { type: "checkbox", value: who, checked: aimed.includes(who) }));
  const targets = h(
    "fieldset",
    { class: "row table-targets" },
    h("legend", {}, "Targets"),
    ticks.map((tick) => h("label", {}, tick, ` ${fight.name(tick.value)}`)),
  );
  const [about, fields] = [h("p", { class: "faint" }), h("div", { class: "table-fields" })];
  const { line, complain } = complaints();

  function draw() {
    const declared = setup.actions[action.value];
    const given = action.value === start.action ? start.keys : {};
    const keys = Object.entries(declared.keys).filter(([, key]) => fight.isGm || !key.reaction);
    targets.hidden = !declared.target;
    put(about, plain(declared.description));
    put(
      fields,
      keys.map(([name, key]) => keyField(name, key, given?.[name])),
    );
  }

  /** @param {Record<string, string>} values */
  async function send(values) {
    const declared = setup.actions[action.value];
    // A command inside another has no key, and takes the rest of the line.
    const inner = Object.keys(values).find((name) => declared.keys[name].kind === "command");
    const keys = Object.fromEntries(Object.entries(values).filter(([name]) => name !== inner));
    const target = ticks.flatMap((tick) => (tick.checked ? [tick.value] : [])).join(",");
    const words = [actor.value, action.value, declared.target && target, spellKeys(keys), inner && values[inner]];
    if (await fight.submit(words.filter(Boolean).join(" "), complain)) box.close();
  }

  action.addEventListener("change", draw);
  draw();
  const who = h("div", { class: "table-fields" }, field("Who", actor), field("Action", action));
  const go = h("div", { class: "table-send" }, line, h("button", { class: "primary" }, "Do it"));
  const box = dialog("Action with options", form(send, {}, who, targets, about, fields, go));
}

/** @param {Fight} fight */
export function commandLine(fight) {
  const text = input("command", { "aria-label": "Command", placeholder: "Type a command…", required: true });

  /** @param {Record<string, string>} values */
  async function send({ command = "" }) {
    const { setup, state } = fight.view;
    const first = command.split(" ")[0].toLowerCase();
    const unsaid = Object.hasOwn(setup.actions, first) && !Object.hasOwn(state.combatants, first);
    if (await fight.submit(unsaid ? `${state.turn} ${command}` : command)) text.value = "";
  }

  const compose = button("Any action…", () => openComposer(fight, { actor: fight.view.state.turn }), {
    title: "Any action by anybody, also out of turn",
  });
  return form(send, { class: "command-line" }, text, compose);
}
