// The shapes of what the server sends. `server/models.py` and `fight/views.py` are the authority.

/** @typedef {import("../geometry.js").Point} Point */
/** @typedef {{role: "gm" | "player", controls: string[], may_type_dice: boolean}} Me */

/**
 * @typedef {object} Terrain
 * @property {import("../geometry.js").Cells} cells
 * @property {number | null} width
 * @property {number | null} height
 * @property {Point[]} walls
 * @property {[Point, Point][]} thin_walls
 * @property {Point[]} cover
 * @property {Point[]} difficult
 * @property {{at: Point, name: string}[]} hazards
 */

/** @typedef {{kind: string, words: string[], question: string, default: string | null, reaction: boolean}} Key */
/** @typedef {{description: string, cost: string, target: boolean, keys: Record<string, Key>}} Action */

/**
 * @typedef {object} Setup
 * @property {string} title
 * @property {string} ruleset
 * @property {Terrain | null} map
 * @property {Record<string, {name: string, side: string, span: number, hp?: number}>} combatants
 * @property {Record<string, string>} counters
 * @property {Record<string, {summary: string}>} conditions
 * @property {Record<string, {summary: string}>} holds
 * @property {Record<string, Action>} actions
 */

/**
 * @typedef {object} Body A player is given `health` for an enemy, in place of its numbers.
 * @property {Point} at
 * @property {number} [hp]
 * @property {number} [nonlethal]
 * @property {string} [health]
 * @property {string} [left]
 * @property {string[]} conditions
 * @property {Record<string, {hands: number, broken?: boolean}>} items
 * @property {{condition: string, text: string}[]} effects
 */

/**
 * @typedef {object} State
 * @property {number} round
 * @property {string} turn
 * @property {string[]} order
 * @property {string[]} hidden
 * @property {Record<string, Body & Record<string, any>>} combatants With the ruleset's counters.
 * @property {{holder: string, target: string, kind: string}[]} holds
 * @property {{id: string, at: Point}[]} ground
 */

/**
 * @typedef {object} Prompt
 * @property {string} who
 * @property {boolean} yours
 * @property {"choice" | "dice"} kind
 * @property {string} key
 * @property {string} question
 * @property {string[]} options
 * @property {string} default
 * @property {Record<string, string>} labels
 * @property {boolean} cells
 */

/**
 * @typedef {object} View
 * @property {number} revision
 * @property {Setup} setup
 * @property {State} state
 * @property {Prompt | null} prompt
 * @property {string[]} lapsing
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string[]} own_dice
 * @property {string[]} notices
 */

/** @typedef {{label: string, value: number, rule: string}} Modifier */
/** @typedef {{type: string, text: string, modifiers?: Modifier[], difficulty?: Modifier[]}} Happening */
/** @typedef {{revision: number, kind: string, command: string, succeeded: boolean | null, events: Happening[]}} Entry */
/** @typedef {{view: View, entries: Entry[]}} Update */

/**
 * @typedef {object} Offer
 * @property {string} command
 * @property {string} action
 * @property {string | null} target
 * @property {string} cost
 * @property {boolean} legal
 * @property {number | null} chance
 * @property {string | null} exactly
 * @property {string} assuming
 * @property {string | null} reason
 */

/** @typedef {{who: string, at: Point, chance: number}} Landing */
/** @typedef {{chance: number, text: string}} OddsLine */
/** @typedef {{lines: OddsLine[], forecasts: OddsLine[], landings: Landing[]}} Odds */
/** @typedef {{path: Point[] | null, cost: number, threats: string[], provokes: boolean}} Walk */

export {};
