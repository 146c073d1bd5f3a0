// What a creature's form fills in unasked: ids from names, a new weapon in hand, and ties between namesakes.

import { listOf } from "../ui/fields.js";
import { idFor } from "../ui/words.js";

/** @import { Field, Table } from "../ui/fields.js" */
/** @import { Bench } from "./builder.js" */

const LONGEST_STEM = 50; // an id has at most 60 characters
const PROSE = ["id", "name", "side", "notes", "stat_block", "tags", "feats"];

/**
 * Whether something, such as a hold or a tactic, refers to an id.
 * @param {unknown} value
 * @param {string} id
 * @returns {boolean}
 */
function mentions(value, id) {
  if (typeof value === "string")
    return value
      .toLowerCase()
      .split(/[\s=,:]+/)
      .includes(id.toLowerCase());
  return Object.entries(value ?? {}).some(([key, one]) => !PROSE.includes(key) && mentions(one, id));
}

/**
 * @param {Bench} bench
 * @param {Table} creature
 */
export function presumptions({ encounter, forms }, creature) {
  const items = () => listOf(creature.items).filter((one) => typeof one === "object");
  const familiar = new Set(items());
  /** @type {Map<Table, number | undefined>} The hands that each new item was last given here. */
  const given = new Map();
  /** @type {Table | undefined} The one whose name is being typed, if its id is to follow. */
  let naming;

  /** Each key that may name the namesake of its table, with that namesake's id. */
  const ties = () =>
    forms.combatant.flatMap(({ name: list, fields }) =>
      fields.flatMap(({ name: key, namesake_in: among }) =>
        listOf(among ? creature[list] : null).map((table) => {
          const namesake = listOf(creature[String(among)]).find(
            ({ id }) => id && idFor(`${id}`) === idFor(`${table.id}`),
          );
          return { table, key, id: namesake?.id };
        }),
      ),
    );
  let tied = ties();

  /**
   * @param {Table} table
   * @param {Table[]} peers
   * @param {string} fallback
   */
  function identify(table, peers, fallback) {
    const words = [...idFor(String(table.name ?? ""))].slice(0, LONGEST_STEM).join("");
    const stem = words.replace(/^-+|-+$/g, "") || fallback;
    const taken = [...forms.reserved, ...peers.filter((one) => one !== table).map(({ id }) => idFor(String(id)))];
    table.id = stem;
    for (let number = 2; taken.includes(table.id); number++) table.id = `${stem}-${number}`;
  }

  /** A tie that somebody has cleared or changed stays so. */
  function retie() {
    const before = tied;
    tied = ties();
    for (const { table, key, id } of tied) {
      const was = before.find((one) => one.table === table && one.key === key)?.id;
      if (id === was || table[key] !== was) continue;
      if (id) table[key] = id;
      else delete table[key];
    }
  }

  /** @param {Table} item */
  function hold(item) {
    if (item.hands !== given.get(item)) return void familiar.add(item); // somebody has said otherwise
    const isWeapon = item.damage || item.damage_total || tied.some(({ table, key }) => table[key] === item.id);
    const isOfTheBody = listOf(item.tags).some((tag) => forms.body_tags.includes(idFor(String(tag))));
    const hands = creature.hands ?? forms.combatant.find(({ name }) => name === "hands")?.default;
    const busy = items().reduce((sum, other) => sum + (other === item ? 0 : Number(other.hands ?? 0)), 0);
    const grip = item.grip ?? 1;
    if (isWeapon && !isOfTheBody && busy + grip <= hands) item.hands = grip;
    else delete item.hands;
    given.set(item, item.hands);
  }

  return {
    /** @param {{field: Field, table: Table}} [box] The one that has been entered. */
    begin(box) {
      const scope = box?.table === creature ? encounter.combatants : creature;
      naming = box?.field.name === "name" && !mentions(scope, String(box.table.id)) ? box.table : undefined;
    },
    apply() {
      if (naming === creature) identify(creature, encounter.combatants, "creature");
      const unknown = (/** @type {Table} */ item) => !familiar.has(item) && !given.has(item) && !item.id;
      for (const item of items()) if (item === naming || unknown(item)) identify(item, items(), "item");
      retie();
      for (const item of items()) if (!familiar.has(item)) hold(item);
    },
  };
}
