// The page on which an encounter is built.

import { call, exported, routesOf } from "../api.js";
import { pictureAmong, readPicture } from "../importing/picture.js";
import { button } from "../ui/controls.js";
import { dialog, toast } from "../ui/dialogs.js";
import { bullets, h, put } from "../ui/dom.js";
import { acceptDrops, download } from "../ui/files.js";
import { capital, reason } from "../ui/words.js";
import { board } from "./board.js";
import { blank, parsed, partyOf, saveDraft, savedDraft, savedPicture, savePicture, tidied } from "./draft.js";
import { nameOf } from "./drawing.js";
import { placeEverybody } from "./enlisting.js";
import { bringIn } from "./importing.js";
import { roster } from "./roster.js";
import { mapHeading, rulesCard } from "./settings.js";
import { picturesOf } from "./token_pictures.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Table } from "../ui/fields.js" */
/** @import { Catalog, Encounter, Forms } from "./types.js" */

/**
 * What the builder's parts share.
 * @typedef {object} Bench
 * @property {Catalog} catalog
 * @property {Forms} forms
 * @property {Encounter} encounter
 * @property {string} picture
 * @property {Table | undefined} selected
 * @property {(creature: Table | undefined) => void} select
 * @property {(picture: string) => Promise<void>} setPicture
 * @property {() => void} changed Save, check and show an edit, leaving the forms as they are.
 * @property {() => Promise<void>} rebuild The same, for an edit that changes the forms.
 */

const PAUSE_MS = 250;

/** @param {Catalog} catalog */
const newEncounter = ({ rulesets: [first] }) => blank(first.name, { ...first.suggested_options });

/**
 * The encounter that the address asks for, if it is not the saved draft.
 * @param {URLSearchParams} address
 * @param {Catalog} catalog
 */
async function requested(address, catalog) {
  const [example, fight] = [address.get("example"), address.get("party")];
  if (example) return tidied(await call("GET", `/internal/examples/${encodeURIComponent(example)}`));
  if (!fight) return address.get("build") === "new" ? newEncounter(catalog) : null;
  const [party, file] = await Promise.all([partyOf(fight, address.get("side") ?? ""), exported(fight, "encounter")]);
  const { addons, options } = await parsed(file.text);
  const next = { ...blank(party.ruleset), addons, options, combatants: party.combatants };
  await placeEverybody(next);
  return next;
}

/**
 * With an add-on that the server lacks, the plain forms will do: the check says what is wrong.
 * @param {Encounter} encounter
 * @param {Catalog} catalog
 * @returns {Promise<Forms>}
 */
async function formsFor({ ruleset, addons }, catalog) {
  const plain = catalog.rulesets.find(({ name }) => name === ruleset) ?? catalog.rulesets[0];
  const query = new URLSearchParams(addons.map((name) => ["addon", name]));
  return addons.length ? call("GET", `/internal/rulesets/${plain.name}?${query}`).catch(() => plain) : plain;
}

/** @param {Bench} bench */
async function exportFile({ encounter }) {
  const { toml } = await call("POST", "/internal/encounters/check", { encounter });
  download(`${(encounter.title || "encounter").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.toml`, toml);
}

/**
 * For an encounter with no title, the first two opponents that the players can see.
 * @param {Encounter} encounter
 */
function billing({ combatants }) {
  const [one, ...rest] = combatants.filter(({ hidden }) => !hidden);
  const other = rest.find(({ side }) => !side || side !== one.side);
  return other && `${capital(nameOf(one))} against ${nameOf(other)}`;
}

/** @param {Bench} bench */
async function startFight({ encounter, picture }) {
  const { id } = await call("POST", "/api/fights", { encounter: { title: billing(encounter), ...encounter } });
  const settings = { picture: encounter.map ? picture : "", token_pictures: picturesOf(encounter.combatants) };
  await call("PATCH", `${routesOf(id).internal}/settings`, settings).catch(toast);
  location.hash = `${new URLSearchParams({ fight: id })}`;
}

/**
 * @param {HTMLElement} root
 * @param {URLSearchParams} address `build=new`, `example=NAME`, or `party=FIGHT&side=SIDE`; otherwise the draft.
 * @param {AbortSignal} signal
 */
export async function showBuilder(root, address, signal) {
  /** @type {Catalog} */
  const catalog = await call("GET", "/internal/catalog", undefined, signal);
  const [fresh, saved] = [await requested(address, catalog), savedDraft()];
  signal.throwIfAborted();
  history.replaceState(null, "", "#build"); // so that a reload keeps the edits
  if (fresh) savePicture("");
  const first = fresh ?? saved ?? newEncounter(catalog);
  const versions = fresh && saved ? [JSON.stringify(saved)] : [];
  let timer = 0;
  let checking = new AbortController();
  /** @type {{map: ReturnType<typeof board>, creatures: ReturnType<typeof roster>}} */
  let parts;

  /** @type {Bench} */
  const bench = {
    catalog,
    forms: catalog.rulesets[0],
    encounter: first,
    picture: savedPicture(),
    selected: first.combatants[0],
    select(creature) {
      bench.selected = creature;
      parts.creatures.drawSheet();
      parts.creatures.drawList();
      parts.map.use("place");
      parts.map.draw();
    },
    setPicture(picture) {
      bench.picture = picture;
      savePicture(picture);
      return bench.rebuild();
    },
    changed() {
      saveDraft(bench.encounter);
      parts.creatures.drawList();
      parts.map.draw();
      clearTimeout(timer);
      timer = setTimeout(check, PAUSE_MS);
    },
    async rebuild() {
      bench.forms = await formsFor(bench.encounter, catalog);
      const controls = () => [...body.querySelectorAll("header :is(input, button), .rules :is(input, select)")];
      const focused = document.activeElement ? controls().indexOf(document.activeElement) : -1;
      parts = { map: board(bench), creatures: roster(bench) };
      const map = h("section", { class: "card map-card" }, mapHeading(bench), parts.map.element);
      put(body, rulesCard(bench), parts.creatures.element, map);
      /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus();
      bench.changed();
    },
  };

  function remember() {
    const now = JSON.stringify(bench.encounter);
    if (now !== versions.at(-1)) versions.push(now);
    undo.disabled = versions.length < 2;
  }

  function stepBack() {
    remember();
    if (versions.length > 1) versions.pop();
    const place = bench.encounter.combatants.indexOf(bench.selected ?? {});
    bench.encounter = JSON.parse(versions[versions.length - 1]);
    bench.selected = bench.encounter.combatants[place] ?? bench.encounter.combatants[0];
    return bench.rebuild();
  }

  async function check() {
    remember();
    checking.abort();
    checking = new AbortController();
    const { encounter } = bench;
    const stale = checking.signal;
    const say = (/** @type {string} */ tone, /** @type {Child[]} */ ...words) => {
      verdict.className = tone;
      put(verdict, words);
    };
    if (!encounter.combatants.length) return say("faint", "Add a creature to begin.");
    try {
      const { notices } = await call("POST", "/internal/encounters/check", { encounter }, stale);
      const notes = button(`Notes: ${notices.length}`, () => dialog("Notes", bullets(notices)), { class: "quiet" });
      say("ready", "✓ Ready to play.", notices.length > 0 && notes);
    } catch (problem) {
      if (!stale.aborted) say("problem", reason(problem));
    }
  }

  async function start() {
    starter.disabled = true;
    await startFight(bench).catch(toast);
    starter.disabled = false;
  }

  const verdict = h("p", { role: "status" });
  const body = h("main", { class: "builder" });
  const undo = button("Undo", stepBack, { disabled: true });
  const starter = button("Start the fight", start, { class: "primary" });
  const actions = [undo, button("Export", () => exportFile(bench)), starter];
  const bar = h(
    "header",
    { class: "builder-bar" },
    h("a", { href: "#" }, "Tussle"),
    h("h1", {}, "Encounter"),
    verdict,
    h("div", { class: "row" }, actions),
  );
  const page = h("div", { class: "builder-page" }, bar, body);
  acceptDrops(page, async (_, files) => {
    const [picture, others] = pictureAmong(files);
    if (picture) await bench.setPicture(await readPicture(picture));
    if (others.length) await bringIn(bench, others);
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
  await bench.rebuild();
  signal.throwIfAborted();
  document.title = "Encounter · Tussle";
  put(root, page);
}
