// The menu: every action of the active creature against the target, as the server offers them.

import { call } from "../api.js";
import { button } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { percent, title } from "../ui/words.js";
import { openComposer } from "./composer.js";

/** @import { Fight } from "./fight.js" */
/** @import { Outcomes } from "./outcomes.js" */
/** @import { Offer } from "./types.js" */

/**
 * The `effect` that is on nobody's sheet, and so is nothing until its form is filled in.
 * @param {Fight} fight
 * @param {Offer} offer
 */
const isBlankEffect = (fight, { action, command }) => action === powerOf(fight) && !command.includes("=");

/** @param {Fight} fight */
function powerOf({ view: { setup } }) {
  return Object.keys(setup.actions).find((id) => setup.actions[id].role === "power");
}

/**
 * @param {Fight} fight
 * @param {Outcomes} outcomes
 * @param {Offer} offer
 */
function line(fight, outcomes, offer) {
  const [actor, ...words] = offer.command.split(" ");
  const keys = Object.fromEntries(words.filter((word) => word.includes("=")).map((word) => word.split(/=(.*)/)));
  const ways = Object.entries(keys).map(([key, value]) => (value === "true" ? key : value));
  const variant = [offer.legal && offer.target !== fight.target && offer.target, ...ways].filter(Boolean).join(", ");
  const rolled = offer.chance !== null && (offer.target !== null || offer.chance < 1);
  let byTouch = false;

  /** @param {MouseEvent} click Its `detail` is 0 from a keyboard. */
  function choose(click) {
    if (!offer.legal) return;
    if (byTouch && click.detail && outcomes.held !== offer) return outcomes.hold(offer);
    return fight.submit(offer.command);
  }

  const main = button(
    [
      h("span", { class: "what" }, title(offer.action), variant && h("small", {}, ` ${variant}`)),
      rolled && h("span", { class: "chance" }, percent(offer.chance ?? 0), offer.assuming && "*"),
      h("span", { class: "cost" }, fight.inWords(offer.reason ?? offer.cost)),
    ],
    choose,
    {
      class: "offer",
      "data-command": offer.command,
      "aria-disabled": String(!offer.legal),
      onpointerenter(/** @type {PointerEvent} */ event) {
        byTouch = event.pointerType === "touch";
        if (!byTouch) outcomes.preview(offer);
      },
      onpointerleave: () => outcomes.preview(null),
      onfocus: () => byTouch || outcomes.preview(offer),
      onblur: () => outcomes.preview(null),
    },
  );
  if (rolled) main.style.backgroundSize = `${(offer.chance ?? 0) * 100}% 3px`;
  const more = button("⋯", () => openComposer(fight, { actor, action: offer.action, target: offer.target, keys }), {
    class: "more",
    "aria-label": `Options for ${words.join(" ")}`,
    title: "With options",
  });
  return h("li", {}, main, more);
}

/** @param {Fight} fight */
function effectLine(fight) {
  const label = [h("span", { class: "what" }, "Effect…"), h("span", { class: "cost" }, "Any spell or power")];
  const compose = () => openComposer(fight, { actor: fight.view.state.turn, action: powerOf(fight) });
  return h("li", {}, button(label, compose, { class: "offer" }));
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} lines
 */
const group = (heading, lines, kind = "") =>
  lines.length > 0 && [h("h3", {}, heading), h("ul", { class: kind }, lines)];

/**
 * @param {Fight} fight
 * @param {Outcomes} outcomes
 */
export function actionMenu(fight, outcomes) {
  const menu = h("section", { class: "menu", "aria-label": "Actions", tabindex: -1 });
  let asking = new AbortController();

  async function draw() {
    asking.abort();
    asking = new AbortController();
    menu.hidden = !fight.mayAct;
    menu.inert = true; // what it shows is out of date
    if (!fight.mayAct || fight.connection !== "live") return;
    const path = `${fight.routes.api}/actions?${new URLSearchParams({ target: fight.target })}`;
    /** @type {Offer[]} */
    const offers = await call("GET", path, undefined, asking.signal);
    const lines = (/** @type {(offer: Offer) => unknown} */ wanted) =>
      offers.filter(wanted).map((offer) => line(fight, outcomes, offer));
    const aimed = lines(({ legal, target }) => legal && target);
    const others = lines(({ legal, target }) => legal && !target);
    const barred = lines((offer) => !offer.legal && !isBlankEffect(fight, offer));
    put(
      menu,
      group(`Against ${fight.name(fight.target)}`, aimed),
      group("Other actions", fight.isGm && powerOf(fight) ? [...others, effectLine(fight)] : others),
      group("Not possible now", barred, "barred"),
    );
    menu.inert = false;
    if (document.activeElement === document.body) menu.focus({ preventScroll: true });
  }

  fight.watch(["view", "target", "connection"], draw);
  return menu;
}
