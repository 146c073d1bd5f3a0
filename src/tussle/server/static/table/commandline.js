// For what the menu does not offer: a typed command, or the form for any action.

import { button, form, input } from "../ui/controls.js";
import { openComposer } from "./composer.js";

/** @param {import("./fight.js").Fight} fight */
export function commandLine(fight) {
  const text = input({ name: "command", "aria-label": "Command", placeholder: "Type a command…", required: true });

  /** @param {Record<string, string>} values */
  async function send({ command = "" }) {
    const { setup, state } = fight.view;
    const first = command.split(" ")[0].toLowerCase();
    const unsaid = Object.hasOwn(setup.actions, first) && !Object.hasOwn(state.combatants, first);
    await fight.submitTyped(unsaid ? `${state.turn} ${command}` : command);
    text.value = "";
  }

  const compose = button("Any action…", () => openComposer(fight, { actor: fight.view.state.turn }), {
    title: "Any action by anybody, also out of turn",
  });
  const line = form(send, { class: "command-line" }, text, compose);
  fight.watch(["view"], () => {
    line.hidden = !fight.view.state.order.some((who) => fight.controls(who));
  });
  return line;
}
