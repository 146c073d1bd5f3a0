// The dialog that saves a fight's files, and carries a side on to the next fight.

import { call, fightPath } from "../api.js";
import { dialog, download, h } from "../dom.js";
import { button, labelled, problemLine, select, sidesOf } from "./widgets.js";

/**
 * @param {string} fightId
 * @param {import("./types.js").View} view
 */
export function openExports(fightId, view) {
  const { line, attempt } = problemLine();
  const side = select(sidesOf(view));
  /** @param {string} what */
  async function save(what) {
    const file = await call("GET", `${fightPath(fightId)}/export?${new URLSearchParams({ what, side: side.value })}`);
    download(file.filename, file.text);
  }
  function carryOver() {
    box.close();
    location.hash = `${new URLSearchParams({ build: "", party: fightId, side: side.value })}`;
  }
  const offer = (/** @type {HTMLElement} */ action, /** @type {string} */ meaning) =>
    h("div", { class: "prep-explained" }, action, h("small", {}, meaning));
  const saver = (/** @type {string} */ label, /** @type {string} */ what) =>
    button(label, () => attempt(() => save(what)));
  const box = dialog(
    "Export",
    offer(saver("Log", "log"), "The story of the fight, in Markdown."),
    offer(saver("Full log", "full-log"), "Every event, in JSON Lines."),
    offer(saver("Encounter", "encounter"), "The encounter file, to play it again."),
    offer(labelled("Side", side), "Who goes on, with the damage, items and lasting conditions that they now have."),
    offer(saver("Party", "party"), "That side, as a file."),
    offer(button("Next fight with this party", carryOver, { class: "primary" }), "Build an encounter around them."),
    line,
  );
}
