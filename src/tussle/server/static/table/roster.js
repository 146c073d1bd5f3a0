// Who is in the fight, in turn order.

import { button, checkbox } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { hasCard, openCard } from "./card.js";
import { healthOf, sideOf } from "./looks.js";
import { openAdding, openOverrides } from "./overrides.js";
import { portrait, tags } from "./tags.js";

/** @import { Fight } from "./fight.js" */

const ROOMY = 6; // more than this, and each gets one line

/**
 * @param {Fight} fight
 * @param {string} who
 */
function member(fight, who) {
  const { view } = fight;
  const [side, health, name] = [sideOf(view, who), healthOf(view, who), capital(fight.name(who))];
  const hidden = view.state.hidden.includes(who);
  const bar = h("span", { class: `health ${health.class}` });
  bar.style.backgroundSize = `${health.share * 100}% 100%`;
  const allegiance = h("span", { class: "allegiance" }, side.mark, h("span", {}, ` ${side.name}`));
  const marks = tags(fight, who);
  const inFull = [name, side.name, ...marks.map((tag) => tag.textContent)].join(", ");
  const main = button(
    [
      portrait(fight, who),
      h("span", { class: "who" }, h("strong", {}, name), h("span", { class: "points" }, health.text)),
      bar,
      h("span", { class: "tags" }, allegiance, marks),
    ],
    () => (hidden ? openOverrides(fight, who) : fight.aimAt(who)),
    { class: who === fight.target ? "member aimed" : "member", title: inFull, "data-key": `aim ${who}` },
  );
  const edit = { class: "more", "aria-label": `Override ${name}`, title: "Override", "data-key": `edit ${who}` };
  const look = { class: "more", "aria-label": `Card of ${name}`, title: "Card", "data-key": `card ${who}` };
  const isOut = view.state.combatants[who].conditions.some((one) => view.setup.conditions[one]?.defeats);
  return h(
    "li",
    {
      "data-member": who,
      "aria-current": who === view.state.turn && "true",
      class: hidden ? "unseen" : isOut && "beaten",
    },
    main,
    hasCard(fight, who) && button("☰", () => openCard(fight, who), look),
    fight.isGm && button("✎", () => openOverrides(fight, who), edit),
  );
}

/**
 * `scrollIntoView` would scroll a phone's whole page as well.
 * @param {HTMLElement} list
 */
function showActive(list) {
  const [row, view] = [list.querySelector("[aria-current]") ?? list, list].map((one) => one.getBoundingClientRect());
  list.scrollBy(row.x + row.width / 2 - view.x - view.width / 2, row.y + row.height / 2 - view.y - view.height / 2);
}

/** @param {Fight} fight */
function skipping(fight) {
  const label = checkbox("Skip the downed", false, (on) => fight.configure({ skip_down: on }));
  label.title = "Their turns pass by themselves, with any roll that starts one";
  fight.watch(["view"], () => Object.assign(label.control ?? {}, { checked: fight.view.skip_down }));
  return label;
}

/** @param {Fight} fight */
export function roster(fight) {
  const list = h("ol");
  let turn = "";
  fight.watch(["view", "target"], () => {
    const { order, hidden } = fight.view.state;
    list.classList.toggle("crowd", order.length + hidden.length > ROOMY);
    redraw(
      list,
      [...order, ...hidden].map((who) => member(fight, who)),
    );
    if (turn !== fight.view.state.turn) showActive(list);
    turn = fight.view.state.turn;
  });
  const add =
    fight.isGm && button("+ Add", () => openAdding(fight), { class: "quiet", "aria-label": "Add a creature" });
  return h(
    "section",
    { class: "roster", "aria-label": "Turn order" },
    h("h2", {}, "Turn order", fight.isGm && skipping(fight), add),
    list,
  );
}
