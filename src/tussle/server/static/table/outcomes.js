// The card that says what an action does and how it may turn out, while it is hovered or has the focus.

import { h, percent, put } from "../dom.js";
import { capital, plain, title } from "./looks.js";

/** @import { Board } from "./board.js" */
/** @import { Fight } from "./fight.js" */
/** @import { Odds, OddsLine, Offer } from "./types.js" */

const LINGER_MS = 140; // so that sweeping down the menu does not set the server to work on every line

/** @param {OddsLine} line */
function row({ chance, text }) {
  const bar = h("span", { class: "share" }, percent(chance));
  bar.style.backgroundSize = `${chance * 100}% 100%`;
  return h("li", {}, bar, h("span", {}, capital(text)));
}

export class Outcomes {
  element = h("aside", { class: "outcomes", "aria-label": "Outcomes", "aria-live": "polite" });
  #asking = new AbortController();
  /** @type {Map<string, Odds>} */
  #known = new Map();

  /**
   * @param {Fight} fight
   * @param {Board} board
   */
  constructor(fight, board) {
    this.fight = fight;
    this.board = board;
    fight.watch(["view", "target"], () => {
      this.#known.clear();
      this.hide();
    });
  }

  hide() {
    this.#asking.abort();
    put(this.element);
    this.board.showLandings([]);
  }

  /** @param {Offer} offer */
  async show(offer) {
    this.hide();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const exactly = offer.exactly && offer.exactly !== "1" && offer.exactly.length < 16 && `succeeds ${offer.exactly}`;
    const facts = [offer.cost, exactly, offer.assuming && `assuming ${offer.assuming}`].filter(Boolean);
    put(
      this.element,
      h("h3", {}, title(offer.action), h("small", {}, facts.join(" · "))),
      h("p", {}, plain(this.fight.view.setup.actions[offer.action].description)),
    );
    if (!offer.legal || !this.fight.isGm) return;
    const odds = this.#known.get(offer.command) ?? (await this.#fetch(offer.command, signal));
    if (!odds || signal.aborted) return;
    this.#known.set(offer.command, odds);
    this.element.append(h("ul", {}, (odds.forecasts.length ? odds.forecasts : odds.lines).map(row)));
    this.board.showLandings(odds.landings);
  }

  /**
   * Nothing, for a command that has no odds until it is told more, such as where to move.
   * @param {string} commands
   * @param {AbortSignal} signal
   * @returns {Promise<Odds | null>}
   */
  async #fetch(commands, signal) {
    await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    return this.fight.ask("POST", "/odds", { commands }, signal).catch(() => null);
  }
}
