// The card of whoever is acting, and of those who may cut in.

import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { h, redraw } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { hasCard, openCard } from "./card.js";
import { conditionTags, portrait } from "./tags.js";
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

/**
 * @param {Fight} fight
 * @param {string} command One that passes the turn.
 */
const pass = (fight, command) => fight.submit(fight.view.skip_down ? `${command} skip=down` : command);

/** @param {Fight} fight */
export function endTurn(fight) {
  const { lapsing } = fight.view;
  if (!lapsing.length) return pass(fight, "next");
  const anyway = () => {
    box.close();
    pass(fight, "next");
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

/**
 * The game master's ways to get through a crowd.
 * @param {Fight} fight
 */
function handovers(fight) {
  const { setup, state } = fight.view;
  const isOurs = state.order.map((who) => setup.combatants[who].side === setup.combatants[state.turn].side);
  const ours = isOurs.filter(Boolean).length;
  const isScattered = isOurs.lastIndexOf(true) - isOurs.indexOf(true) >= ours;
  /** @type {(label: string, title: string, act: () => unknown) => HTMLElement} */
  const way = (label, title, act) => button(label, act, { title, disabled: !fight.mayAct, "data-key": label });
  /** @param {string} span */
  async function play(span) {
    row.ariaBusy = "true";
    await pass(fight, `${state.turn} auto through=${span}`).finally(() => row.removeAttribute("aria-busy"));
  }
  const row = h(
    "p",
    { class: "handovers" },
    way("Play this turn", "The automatic player plays and ends it", () => play("turn")),
    ours > 1 &&
      way("Play this side", "It plays until another side's turn. One Undo takes it all back", () => play("side")),
    isScattered &&
      way("Group initiative", "This side acts together from now on", () =>
        fight.submit(`set ${state.turn} initiative=group`),
      ),
  );
  return row;
}

/** @param {Fight} fight */
function beaten({ view: { setup, state, beaten = [] } }) {
  const standing = [...new Set(state.order.map((who) => setup.combatants[who].side))].filter(
    (one) => !beaten.includes(one),
  );
  const victor = standing.length === 1 ? ` Still standing: ${standing[0]}.` : "";
  return beaten.length > 0 && h("p", { class: "outcome", role: "status" }, `⚑ Beaten: ${beaten.join(", ")}.${victor}`);
}

/** @param {Fight} fight */
export function turnCard(fight) {
  const card = h("section", { class: "turn", "aria-label": "This turn" });
  fight.watch(["view"], () => {
    const { state, lapsing } = fight.view;
    const left = state.combatants[state.turn].left?.split(", ").filter(Boolean) ?? [];
    const whose = fight.isGm ? "" : fight.controls(state.turn) ? "Your turn" : "Waiting for their turn to end";
    const label = capital(fight.name(state.turn));
    const look = { class: "named", title: "Its card", "data-key": "card" };
    const name = hasCard(fight, state.turn) ? button(label, () => openCard(fight, state.turn), look) : label;
    redraw(
      card,
      beaten(fight),
      portrait(fight, state.turn),
      h("h2", {}, name, whose && h("small", {}, whose)),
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
          conditionTags(fight, state.turn),
        ),
      fight.isGm && handovers(fight),
      lapsing.map((text) => h("p", { class: "lapsing" }, `⚠ ${fight.inWords(text)}`)),
      state.order.map((who) => readiness(fight, who)),
    );
  });
  return card;
}
