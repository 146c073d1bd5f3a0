// The menu: every action of the active creature against the target, as the server offers them.

import { h, percent, put } from "../dom.js";
import { openComposer } from "./composer.js";
import { button } from "./controls.js";
import { capital, title } from "./looks.js";

/** @import { Fight } from "./fight.js" */
/** @import { Outcomes } from "./outcomes.js" */
/** @import { Offer } from "./types.js" */

/**
 * @param {Fight} fight
 * @param {Outcomes} outcomes
 * @param {Offer} offer
 */
function line(fight, outcomes, offer) {
  const [actor, ...words] = offer.command.split(" ");
  const keys = Object.fromEntries(words.filter((word) => word.includes("=")).map((word) => word.split(/=(.*)/)));
  const ways = Object.entries(keys).map(([key, value]) => (value === "true" ? key : value));
  const variant = [offer.target !== fight.target && offer.target, ...ways].filter(Boolean).join(", ");
  const rolled = offer.chance !== null && (offer.target !== null || offer.chance < 1);
  const show = () => outcomes.show(offer);
  const hide = () => outcomes.hide();
  const main = button(
    [
      h("span", { class: "what" }, title(offer.action), variant && h("small", {}, ` ${variant}`)),
      rolled && h("span", { class: "chance" }, percent(offer.chance ?? 0), offer.assuming && "*"),
      h("span", { class: "cost" }, capital(offer.reason ?? offer.cost)),
    ],
    () => offer.legal && fight.submit(offer.command),
    {
      class: "offer",
      "data-command": offer.command,
      "aria-disabled": String(!offer.legal),
      onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || show(),
      onpointerleave: hide,
      onfocus: show,
      onblur: hide,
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

/**
 * @param {Fight} fight
 * @param {Outcomes} outcomes
 */
export function actionMenu(fight, outcomes) {
  const menu = h("section", { class: "menu", "aria-label": "Actions", tabindex: -1 });
  let asking = new AbortController();

  /**
   * @param {string} heading
   * @param {Offer[]} offers
   */
  const group = (heading, offers, kind = "") =>
    offers.length > 0 && [
      h("h3", {}, heading),
      h(
        "ul",
        { class: kind },
        offers.map((offer) => line(fight, outcomes, offer)),
      ),
    ];

  async function draw() {
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    menu.hidden = !fight.mayAct;
    menu.inert = true; // what it shows is out of date
    if (!fight.mayAct || fight.connection !== "live") return;
    /** @type {Offer[]} */
    const offers = await fight.ask("GET", `/actions?target=${encodeURIComponent(fight.target)}`, undefined, signal);
    const legal = offers.filter((offer) => offer.legal);
    const groups = [
      group(
        `Against ${fight.name(fight.target)}`,
        legal.filter((offer) => offer.target),
      ),
      group(
        "Other actions",
        legal.filter((offer) => !offer.target),
      ),
      group(
        "Not possible now",
        offers.filter((offer) => !offer.legal),
        "barred",
      ),
    ];
    put(menu, groups.flat());
    menu.inert = false;
    if (document.activeElement === document.body) menu.focus({ preventScroll: true });
  }

  fight.watch(["view", "target", "connection"], draw);
  return menu;
}
