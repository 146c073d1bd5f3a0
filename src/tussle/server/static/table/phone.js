// What a small screen needs besides: one pane at a time, and the player's own creatures always in view.

import { button } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { healthOf } from "./looks.js";

/** @import { Fight } from "./fight.js" */

const PANES = { doing: "Actions", roster: "Creatures", log: "Log" };

/**
 * The buttons that choose what is under the map. The actions come back by themselves when they are wanted.
 * @param {Fight} fight
 * @param {HTMLElement} battle
 */
export function paneBar(fight, battle) {
  const buttons = Object.entries(PANES).map(([pane, label]) => button(label, () => show(pane), { value: pane }));
  /** @param {string} pane */
  function show(pane) {
    battle.dataset.pane = pane;
    for (const one of buttons) one.ariaCurrent = String(one.value === pane);
  }
  let wanted = "";
  fight.watch(["view", "target"], () => {
    const { prompt, revision, state } = fight.view;
    const position = `${state.turn} ${fight.target} ${state.combatants[state.turn].left}`;
    const now = prompt?.yours ? `prompt ${revision}` : fight.mayAct ? position : "";
    if (now && now !== wanted) {
      show("doing");
      battle.querySelector(".doing")?.scrollTo(0, 0);
    }
    wanted = now;
  });
  show("doing");
  return h("nav", { class: "panes", "aria-label": "Panes" }, buttons);
}

/**
 * A player's own creatures, each with its hit points and conditions.
 * @param {Fight} fight
 */
export function ownCreatures(fight) {
  const line = h("p", { class: "own" });
  /** @param {string} who */
  function about(who) {
    const health = healthOf(fight.view, who);
    const { conditions } = fight.view.state.combatants[who];
    return h(
      "span",
      {},
      h("strong", {}, capital(fight.name(who))),
      h("span", { class: `points ${health.class}` }, health.text),
      conditions.map((name) => h("span", { class: "tag condition" }, name)),
    );
  }
  fight.watch(["view"], () => {
    const present = fight.view.state.order.filter((who) => fight.controls(who));
    put(line, present.length ? present.map(about) : "Your creature is not in the fight just now.");
  });
  return line;
}
