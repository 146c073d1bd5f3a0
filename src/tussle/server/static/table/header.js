// The bar along the top: where we are, undo and redo, the own-dice switch, and the game master's tools.

import { h, put } from "../dom.js";
import { button, input } from "./controls.js";

/** @import { Fight } from "./fight.js" */

const TROUBLE = { live: "", lost: "Reconnecting…", revoked: "This link has been revoked." };

/** @param {Fight} fight */
function history(fight) {
  const undo = button("Undo", () => fight.submit("undo"), { title: "Ctrl+Z" });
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
    button("Players", async () => (await import("../prepare/share.js")).openShare(fight.id, fight.view)),
    button("Lab", async () => (await import("../prepare/lab.js")).openLab(fight.id, fight.view)),
    button("Export", async () => (await import("../prepare/exports.js")).openExports(fight.id, fight.view)),
  );

/** @param {Fight} fight */
export function header(fight) {
  const { title, ruleset } = fight.view.setup;
  const round = h("span", { class: "round" });
  const trouble = h("span", { class: "trouble", role: "status" });
  fight.watch(["view"], () => put(round, `Round ${fight.view.state.round}`));
  fight.watch(["connection"], () => put(trouble, TROUBLE[fight.connection]));
  const ownDice = input("", { type: "checkbox", role: "switch", checked: fight.ownDice });
  ownDice.addEventListener("change", () => {
    fight.ownDice = ownDice.checked;
  });
  return h(
    "header",
    {},
    fight.isGm && h("a", { href: "#" }, "‹ Tussle"),
    h("h1", {}, title || "A fight", h("small", {}, ruleset)),
    round,
    trouble,
    (fight.isGm || fight.me.may_type_dice) && h("label", { title: "Be asked for every roll" }, ownDice, "Own dice"),
    fight.isGm && [history(fight), tools(fight)],
  );
}
