// The log, newest first. Each command reads as a sentence, and opens into its sums.

import { openOptions } from "../tools/options.js";
import { button } from "../ui/controls.js";
import { bullets, h } from "../ui/dom.js";
import { capital, plain, title } from "../ui/words.js";

/** @import { Fight } from "./fight.js" */
/** @import { Entry, Happening, Modifier } from "./types.js" */
/** @typedef {Entry & {first: number, undone: boolean}} Story One command, with all of its pauses. */

const WORKINGS = ["rolled", "paid", "chose", "counted"];
const MOST_STORIES = 200;

/** @param {Entry[]} entries */
function stories(entries) {
  /** @type {Story[][]} */
  const [all, done, undone] = [[], [], []];
  for (const entry of entries) {
    const last = all.at(-1);
    const paused = last?.kind === "pause" && !last.undone ? last : null;
    if (entry.kind === "undo") {
      const story = paused ?? done.pop();
      if (story) Object.assign(story, { undone: true, revision: entry.revision });
      if (story && !paused) undone.push(story);
    } else if (entry.kind === "redo") {
      const story = undone.pop();
      if (story) done.push(Object.assign(story, { undone: false, revision: entry.revision }));
    } else {
      const events = [...(paused?.events ?? []), ...entry.events.filter(({ text }) => text)];
      const story = Object.assign(paused ?? { first: entry.revision, undone: false }, entry, { events });
      if (!paused) all.push(story);
      if (entry.kind === "command") done.push(story);
    }
  }
  return all.slice(-MOST_STORIES);
}

/**
 * The option or the condition that a modifier comes from, in its own words.
 * @param {Fight} fight
 * @param {Modifier} modifier
 */
function ruling(fight, { label, value, rule }) {
  const option = fight.reference.options[rule];
  const meaning = option ?? fight.view.setup.conditions[rule]?.summary ?? rule;
  const change = option && button("Change", () => openOptions(fight, rule), { class: "quiet" });
  return h("small", {}, h("b", {}, `${value > 0 ? "+" : ""}${value} ${label}: `), plain(meaning), change);
}

/**
 * @param {Fight} fight
 * @param {Happening} event
 */
function working(fight, { text, modifiers = [], difficulty = [] }) {
  const ruled = [...modifiers, ...difficulty].filter(({ rule, value }) => rule && value);
  const rulings = ruled.map((modifier) => ruling(fight, modifier));
  return h("li", {}, fight.inWords(text), rulings);
}

/**
 * @param {Fight} fight
 * @param {Story} story
 */
function headline(fight, story) {
  const [actor, action, target = ""] = story.command.split(" ");
  if (!Object.hasOwn(fight.view.setup.actions, action) || ["set", "add", "remove"].includes(actor)) return null;
  const aimed = fight.view.setup.actions[action].target && target && !target.includes("=");
  const uneventful = story.succeeded && !aimed && !story.events.some(({ type }) => type === "rolled");
  const succeeded = uneventful ? null : story.succeeded;
  const deed = `${succeeded === null ? "uses" : "tries"} ${title(action).toLowerCase()}`;
  return h(
    "strong",
    {},
    `${capital(fight.name(actor))} ${deed}${aimed ? ` on ${fight.name(target)}` : ""}`,
    succeeded !== null &&
      h("span", { class: succeeded ? "success" : "failure" }, succeeded ? "✓ success" : "✕ failure"),
  );
}

/**
 * @param {Fight} fight
 * @param {Story} story
 * @param {boolean} open
 */
function tell(fight, story, open) {
  const results = story.events.filter(({ type }) => !WORKINGS.includes(type));
  const lines = [
    story.undone && h("span", { class: "tag" }, "undone"),
    headline(fight, story),
    h("span", { class: "results" }, results.map(({ text }) => fight.inWords(text)).join(" ")),
  ];
  const steps = story.events.map((event) => working(fight, event));
  const sums = results.length < steps.length && h("ul", {}, steps);
  return h(
    "li",
    { class: story.undone && "undone", hidden: !story.command && !story.events.length },
    sums ? h("details", { open }, h("summary", {}, lines), sums) : h("div", {}, lines),
  );
}

/** @param {Fight} fight */
export function log(fight) {
  const { notices } = fight.view;
  const notes = h("details", {}, h("summary", {}, `Notes on the encounter: ${notices.length}`), bullets(notices));
  const list = h("ol", { tabindex: 0, "aria-label": "Log" }, notices.length > 0 && h("li", {}, notes));
  /** @type {Map<number, {revision: number, item: HTMLElement}>} */
  const shown = new Map();
  // Only what has changed is redrawn, so that an open entry stays open and a screen reader hears only the news.
  fight.watch(["view"], () => {
    const all = stories(fight.entries);
    const oldest = all[0]?.first ?? 0;
    for (const story of all) {
      const old = shown.get(story.first);
      if (old?.revision === story.revision) continue;
      const item = tell(fight, story, Boolean(old?.item.querySelector("[open]")));
      if (old) old.item.replaceWith(item);
      else list.prepend(item);
      shown.set(story.first, { revision: story.revision, item });
    }
    for (const [first, { item }] of shown) if (first < oldest && shown.delete(first)) item.remove();
    list.scrollTop = 0;
  });
  return h("section", { class: "log", role: "log" }, h("h2", {}, "Log"), list);
}
