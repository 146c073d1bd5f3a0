// The bar along the top: where we are, undo and redo, the own-dice switch, and the game master's tools.

import { openExports } from "../tools/exports.js";
import { openLab } from "../tools/lab.js";
import { openOptions } from "../tools/options.js";
import { openShare } from "../tools/share.js";
import { button, checkbox } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { ownCreatures } from "./phone.js";

/** @import { Fight } from "./fight.js" */

const TOOLS = { Players: openShare, Options: openOptions, Lab: openLab, Export: openExports };
const TROUBLE = { live: "", lost: "Reconnecting…", revoked: "This link has been revoked." };

/** @param {Fight} fight */
function history(fight) {
  const oneStep = () => (fight.view.prompt && fight.view.can_undo_answer ? "undo answer" : "undo");
  const undo = button("Undo", () => fight.submit(oneStep()), { title: "Ctrl+Z" });
  const redo = button("Redo", () => fight.submit("redo"), { title: "Ctrl+Shift+Z" });
  fight.watch(["view"], () => {
    undo.disabled = !fight.view.can_undo;
    redo.disabled = !fight.view.can_redo;
  });
  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  }
  addEventListener("keydown", shortcut, { signal: fight.signal });
  return h("div", { class: "row" }, undo, redo);
}

/** @param {Fight} fight */
const tools = (fight) =>
  h(
    "div",
    { class: "row" },
    Object.entries(TOOLS).map(([label, open]) => button(label, () => open(fight))),
  );

/** @param {Fight} fight */
export function header(fight) {
  const { title, ruleset } = fight.view.setup;
  const round = h("span", { class: "round" });
  const trouble = h("span", { class: "trouble", role: "status" });
  fight.watch(["view"], () => put(round, `Round ${fight.view.state.round}`));
  fight.watch(["connection"], () => put(trouble, TROUBLE[fight.connection]));
  const ownDice = checkbox("Own dice", fight.ownDice, (on) => {
    fight.ownDice = on;
  });
  ownDice.title = "Be asked for every roll";
  return h(
    "header",
    {},
    fight.isGm && h("a", { href: "#" }, "‹ Tussle"),
    h("h1", {}, title || "A fight", h("small", {}, ruleset)),
    !fight.isGm && ownCreatures(fight),
    round,
    trouble,
    (fight.isGm || fight.me.may_type_dice) && ownDice,
    fight.isGm && [history(fight), tools(fight)],
  );
}
