// The question that a paused action is waiting on.

import { readCell } from "../map/geometry.js";
import { button, field, form, input, select } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { capital, plain, title } from "../ui/words.js";
import { openComposer } from "./composer.js";

/** @import { Fight } from "./fight.js" */
/** @import { Prompt } from "./types.js" */

const MOST_BUTTONS = 10;
const SHORT_LABEL = 20; // a longer one takes a row to itself
/** @type {Record<string, string>} */
const FLAGS = { true: "Yes", false: "No" };

/** @param {Fight} fight */
function dice(fight) {
  const typing = fight.isGm || fight.me.may_type_dice;
  const roll = button("Roll for me", () => fight.answer("roll"), { class: typing ? "" : "primary" });
  if (!typing) return [roll];
  /** @param {Record<string, string>} values */
  const send = ({ faces, total, natural }) =>
    fight.answer(total ? `=${total}${natural ? ` natural ${natural}` : ""}` : (faces ?? "roll"));
  return [
    form(
      send,
      { class: "dice" },
      field("The dice show", input({ name: "faces", placeholder: "17, or 3 5 6", "data-first": true })),
      field("Or the total", input({ name: "total", type: "number" })),
      field("Its natural", input({ name: "natural", type: "number" })),
      h("div", { class: "row" }, h("button", { class: "primary" }, "Use these"), roll),
    ),
  ];
}

/**
 * One field for an answer, where buttons would be too many.
 * @param {Fight} fight
 * @param {string} label
 * @param {HTMLElement} control
 */
const single = (fight, label, control) =>
  form(
    ({ answer }) => answer && fight.answer(answer),
    { class: "single" },
    field(label, control),
    h("button", { class: "primary" }, "Choose"),
  );

/**
 * @param {Fight} fight
 * @param {Prompt} prompt
 */
function choices(fight, { who, key, options, labels, default: usual }) {
  const cells = options.filter(readCell);
  const words = options.filter((option) => !readCell(option));
  const numbers = words.map(Number);
  if (words.length > MOST_BUTTONS && numbers.every(Number.isInteger)) {
    const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
    const amount = input({ name: "answer", type: "number", min, max, value: usual, "data-first": true });
    const slider = input({ type: "range", min, max, value: usual, tabindex: -1, "aria-hidden": "true" });
    slider.addEventListener("input", () => Object.assign(amount, { value: slider.value }));
    amount.addEventListener("input", () => Object.assign(slider, { value: amount.value }));
    return [slider, single(fight, `From ${min} to ${max}`, amount)];
  }
  const choice = (/** @type {string} */ option) =>
    button(
      [h("strong", {}, FLAGS[option] ?? title(option)), labels[option] && h("small", {}, plain(labels[option]))],
      () => fight.answer(option),
      {
        class: [option === usual && "usual", labels[option]?.length > SHORT_LABEL && "wordy"].filter(Boolean).join(" "),
        "data-answer": option,
        "data-first": option === usual,
      },
    );
  return [
    cells.length > 0 &&
      single(fight, "Pick a marked cell on the map, or here", select(cells, { name: "answer", chosen: usual })),
    h("div", { class: "choices" }, words.map(choice)),
    key === "command" && button("Something else…", () => openComposer(fight, { actor: who }, true)),
  ];
}

/** @param {Fight} fight */
export function promptCard(fight) {
  const card = h("section", { class: "prompt", "aria-label": "Prompt", "aria-live": "polite" });
  let drawn = -1;
  fight.watch(["view"], () => {
    const { prompt, revision } = fight.view;
    if (revision === drawn) return;
    drawn = revision;
    card.hidden = !prompt;
    if (!prompt) put(card);
    else if (!prompt.yours) put(card, h("p", {}, `Waiting for ${fight.name(prompt.who)}…`));
    else {
      const latest = fight.entries.at(-1)?.events.filter(({ text }) => text) ?? [];
      put(
        card,
        latest.slice(-2).map(({ text }) => h("p", { class: "faint" }, fight.inWords(text))),
        h("h3", {}, h("small", {}, capital(fight.name(prompt.who))), plain(prompt.question)),
        prompt.kind === "dice" ? dice(fight) : choices(fight, prompt),
        fight.view.can_undo && button("Cancel the action", () => fight.submit("undo"), { class: "quiet" }),
      );
      const first = card.querySelector("[data-first]") ?? card.querySelector("select, button");
      if (first instanceof HTMLElement) first.focus();
    }
  });
  return card;
}
