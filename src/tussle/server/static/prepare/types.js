// The shapes that these pages get from the API. `/docs` describes them in full.

/** @typedef {Record<string, any>} Table A table of an encounter file. */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"flag" | "number" | "text" | "words" | "cell" | "table" | "forms"} kind
 * @property {string} description
 * @property {boolean} required
 * @property {any} default
 * @property {string[]} choices
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Forms
 * @property {string} name
 * @property {string} title
 * @property {import("../geometry.js").Cells} cells
 * @property {string[]} addons
 * @property {Field[]} options
 * @property {Field[]} combatant
 */

/** @typedef {{name: string, title: string, ruleset: string}} Example */
/** @typedef {{rulesets: Forms[], examples: Example[], shared: boolean}} Catalog */
/** @typedef {{id: string, title: string, ruleset: string, round: number, modified: number}} Listed */
/** @typedef {{setup: Table, state: Table}} View */

/**
 * @typedef {object} Encounter
 * @property {string} ruleset
 * @property {string} [title]
 * @property {string[]} addons
 * @property {Table} options
 * @property {Table} [map]
 * @property {Table[]} combatants
 */

export {};
