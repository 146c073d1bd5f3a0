// Adding a bonus to a roll of the latest command, once that roll has been seen.

import { button, checkbox, field, form, input, submitBar } from "../ui/controls.js";
import { dialog, problemLine } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { spellKeys } from "./spelling.js";
import { latestStory } from "./stories.js";

/** @import { Fight } from "./fight.js" */
/** @import { Happening } from "./types.js" */

/** @param {Happening} event */
const isThrown = ({ type, how, dice }) => type === "rolled" && how !== "automatic" && dice !== "0";

/**
 * @param {Fight} fight
 * @param {Happening[]} rolls
 */
function openBonus(fight, rolls) {
  const { line, finish } = problemLine();
  const { revision } = fight.view;
  const likely = rolls.findLast(({ success }) => success === false) ?? rolls[0];
  const choices = rolls.map((roll, index) =>
    checkbox(fight.inWords(roll.text), roll === likely, undefined, { type: "radio", name: "which", value: index }),
  );
  /** @param {Record<string, string>} values */
  function send({ which, bonus }) {
    if (fight.view.revision !== revision) throw new Error("The fight has moved on. Close this, and look again.");
    const to = rolls[Number(which)].who;
    const roll = rolls.slice(0, Number(which) + 1).filter(({ who }) => who === to).length;
    return fight.submit(`add ${spellKeys({ bonus })} to=${to} roll=${roll}`);
  }
  const amount = input({ name: "bonus", placeholder: "2, -1 or 1d6", required: true, autofocus: true });
  const sheet = form(
    (values) => finish(() => send(values)),
    { class: "stack" },
    h("fieldset", { class: "stack" }, h("legend", {}, "To which roll"), choices),
    field("Bonus", amount, h("small", {}, "Every die stays as it fell. The choices after this roll are asked again.")),
    submitBar("Add it", line),
  );
  dialog("Add a bonus", sheet);
}

/** @param {Fight} fight */
export function bonusButton(fight) {
  const story = fight.isGm ? latestStory(fight.entries) : undefined;
  const rolls = story && !/^(set|add|remove) /.test(story.command) ? story.events.filter(isThrown) : [];
  return rolls.length > 0 && button("Add a bonus…", () => openBonus(fight, rolls), { class: "quiet" });
}
