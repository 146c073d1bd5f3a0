// The encounter being built, which the browser keeps between visits.

import { call, fightPath } from "../api.js";
import { listOf } from "./fields.js";

/** @import { Encounter, Table } from "./types.js" */

export const newMap = () => ({ width: 12, height: 8 });

/**
 * @param {string} ruleset
 * @returns {Encounter}
 */
export const blank = (ruleset) => ({ ruleset, addons: [], options: {}, map: newMap(), combatants: [] });

/** @returns {Encounter | null} */
export function savedDraft() {
  try {
    return JSON.parse(localStorage.getItem("draft") ?? "null");
  } catch {
    return null;
  }
}

/** @param {Encounter} encounter */
export const saveDraft = (encounter) => localStorage.setItem("draft", JSON.stringify(encounter));

/** @param {any} table */
const lowered = (table) =>
  Object.fromEntries(Object.entries(table ?? {}).map(([key, one]) => [key.toLowerCase().replace(/[- ]/g, "_"), one]));

/** @param {any} cell */
const asCell = (cell) => (typeof cell === "string" ? cell.split(",") : listOf(cell)).map(Number);

/** @param {any} hazard */
function asHazard(hazard) {
  const table = hazard?.constructor === Object ? lowered(hazard) : { at: hazard };
  return { ...table, at: (Array.isArray(table.at?.[0]) ? table.at : [table.at]).map(asCell) };
}

/**
 * Files may spell one thing in several ways. The builder works on one of them.
 * @param {Table} file
 * @returns {Encounter}
 */
export function tidied(file) {
  const { map: given, ...top } = lowered(file);
  const map = given ? lowered(given) : undefined;
  for (const layer of ["walls", "cover", "difficult"]) if (map?.[layer]) map[layer] = listOf(map[layer]).map(asCell);
  if (map?.thin_walls) map.thin_walls = listOf(map.thin_walls).map((pair) => listOf(pair).map(asCell));
  if (map?.hazards) map.hazards = listOf(map.hazards).map(asHazard);
  const combatants = listOf(top.combatants).map(lowered);
  for (const one of combatants) if (one.at) one.at = asCell(one.at);
  const ruleset = String(top.ruleset ?? "").toLowerCase();
  return { ...top, ruleset, addons: listOf(top.addons), options: lowered(top.options), map, combatants };
}

/** @param {string} text An encounter or a party, in TOML or JSON. */
export const parsed = async (text) => tidied(await call("POST", "/encounters/parse", { text }));

/**
 * A file's text, in whichever of the accepted encodings it has.
 * @param {File} file
 */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * One side of a fight, as it now stands.
 * @param {string} fight
 * @param {string} side
 */
export async function partyOf(fight, side) {
  return parsed((await call("GET", `${fightPath(fight)}/export?${new URLSearchParams({ what: "party", side })}`)).text);
}

/**
 * Add a creature, under an id that nobody else has.
 * @param {Encounter} encounter
 * @param {Table} creature
 */
export function enlist({ combatants }, creature) {
  const added = structuredClone(creature);
  const stem = String(added.id).replace(/-\d+$/, "");
  for (let number = 2; combatants.some(({ id }) => id === added.id); number++) added.id = `${stem}-${number}`;
  delete added.at;
  delete added.holds;
  combatants.push(added);
  return added;
}
