// The first page: carry on with a fight, or begin one.

import { call } from "../api.js";
import { savedDraft } from "../builder/draft.js";
import { openEncounter } from "../builder/opening.js";
import { button } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";
import { acceptDrops, fileButton } from "../ui/files.js";

/** @import { Catalog, Example, FightSummary } from "../builder/types.js" */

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
 * @param {Example} example
 * @param {string} game
 */
function exampleCard({ name, title }, game) {
  async function play() {
    location.hash = address({ fight: (await call("POST", "/api/fights", { example: name })).id });
  }
  return h(
    "article",
    { class: "card" },
    h("h3", {}, title),
    h("p", { class: "faint" }, game),
    h(
      "div",
      { class: "row" },
      button("Play", play, { "aria-label": `Play ${title}` }),
      h("a", { href: address({ build: "", example: name }), "aria-label": `Edit ${title}` }, "Edit"),
    ),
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
  const draft = savedDraft();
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
      draft?.combatants.length ? h("a", { href: "#build" }, `Continue building ${draft.title ?? "your draft"}`) : null,
    ),
    recent.length > 0 && [h("h2", {}, "Recent fights"), cards(recent)],
    older.length > 0 && h("details", {}, h("summary", {}, "Older fights"), cards(older)),
    h("h2", {}, "Examples"),
    cards(catalog.examples.map((example) => exampleCard(example, game(example.ruleset)))),
    h("footer", {}, h("a", { href: "/docs" }, "The HTTP API")),
  );
  acceptDrops(page, openEncounter);
  document.title = "Tussle";
  put(root, page);
}
