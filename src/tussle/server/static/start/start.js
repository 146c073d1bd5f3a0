// The first page: carry on with a fight, or begin one.

import { call } from "../api.js";
import { openEncounter } from "../builder/opening.js";
import { button } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { acceptDrops, fileButton } from "../ui/files.js";
import { encounterList } from "./encounters.js";
import { exampleList } from "./examples.js";

/** @import { Catalog, FightSummary } from "../builder/types.js" */

const RECENT_SHOWN = 6;

/** @param {Record<string, string>} keys */
const address = (keys) => `#${new URLSearchParams(keys)}`;

/**
 * @param {FightSummary} fight
 * @param {string} game
 */
function fightCard({ id, title, round, modified }, game) {
  const when = new Date(modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "a",
    { class: "card", href: address({ fight: id }) },
    h("h3", {}, title),
    h("p", { class: "faint" }, game),
    h("p", { class: "faint" }, `Round ${round} · ${when}`),
  );
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showStart(root, signal) {
  const get = (/** @type {string} */ path) => call("GET", path, undefined, signal);
  /** @type {[Catalog, FightSummary[]]} */
  const [catalog, fights] = await Promise.all([get("/internal/catalog"), get("/api/fights")]);
  const game = (/** @type {string} */ ruleset) =>
    catalog.rulesets.find(({ name }) => name === ruleset)?.title ?? ruleset;
  const cards = (/** @type {HTMLElement[]} */ some) => h("div", { class: "cards" }, some);
  const recent = fights.map((fight) => fightCard(fight, game(fight.ruleset)));
  const older = recent.splice(RECENT_SHOWN);
  const encounters = await encounterList(game);
  signal.throwIfAborted();
  const page = h(
    "main",
    { class: "start" },
    h("h1", {}, h("img", { src: "/static/icon.svg", alt: "" }), "Tussle"),
    h("p", { class: "faint" }, "Shove, trip, grapple and disarm, with the rules and the odds worked out for you."),
    h(
      "div",
      { class: "row" },
      button("New encounter", () => location.assign("#build=new"), { class: "primary" }),
      fileButton("Open an encounter file…", ".toml,.json", openEncounter),
    ),
    recent.length > 0 && [h("h2", {}, "Recent fights"), cards(recent)],
    older.length > 0 && h("details", {}, h("summary", {}, "Older fights"), cards(older)),
    encounters,
    exampleList(catalog),
    h("footer", {}, h("a", { href: "/docs" }, "The HTTP API")),
  );
  acceptDrops(page, openEncounter);
  document.title = "Tussle";
  put(root, page);
}
