// The card of whoever is acting, and of those who may cut in.

import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { h, redraw } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { portrait } from "./roster.js";
import { ifMeant } from "./touch.js";

/** @import { Fight } from "./fight.js" */

/**
 * A readied action is set off on anybody's turn, so the menu is no place for it.
 * @param {Fight} fight
 * @param {string} who
 */
function readiness(fight, who) {
  const [id, action] = Object.entries(fight.view.setup.actions).find(([, one]) => one.sets_off) ?? [];
  const readied = fight.view.state.combatants[who].effects.find(({ condition }) => condition === action?.sets_off);
  if (!readied || !fight.controls(who)) return null;
  const trigger = button(
    "Trigger",
    ifMeant(fight, "Use your readied action?", () => fight.submit(`${who} ${id}`)),
    { disabled: Boolean(fight.view.prompt) },
  );
  return h("p", { class: "readied" }, h("span", {}, `${capital(fight.name(who))}: ${readied.text}`), trigger);
}

/** @param {Fight} fight */
function endTurn(fight) {
  const { lapsing } = fight.view;
  if (!lapsing.length) return fight.submit("next");
  const anyway = () => {
    box.close();
    fight.submit("next");
  };
  const box = dialog(
    "A hold is about to lapse",
    lapsing.map((text) => h("p", {}, fight.inWords(text))),
    h(
      "div",
      { class: "row" },
      button("Keep playing", () => box.close(), { class: "primary" }),
      button("End the turn anyway", anyway),
    ),
  );
}

/** @param {Fight} fight */
export function turnCard(fight) {
  const card = h("section", { class: "turn", "aria-label": "This turn" });
  fight.watch(["view"], () => {
    const { state, lapsing } = fight.view;
    const left = state.combatants[state.turn].left?.split(", ").filter(Boolean) ?? [];
    const whose = fight.isGm ? "" : fight.controls(state.turn) ? "Your turn" : "Waiting for their turn to end";
    redraw(
      card,
      portrait(fight, state.turn),
      h("h2", {}, capital(fight.name(state.turn)), whose && h("small", {}, whose)),
      fight.controls(state.turn) &&
        button(
          "End turn",
          ifMeant(fight, "End your turn?", () => endTurn(fight)),
          { class: "primary", disabled: !fight.mayAct, "data-key": "end" },
        ),
      left.length > 0 &&
        h(
          "p",
          { class: "left" },
          "Left",
          left.map((text) => h("span", {}, text)),
        ),
      lapsing.map((text) => h("p", { class: "lapsing" }, `⚠ ${fight.inWords(text)}`)),
      state.order.map((who) => readiness(fight, who)),
    );
  });
  return card;
}
