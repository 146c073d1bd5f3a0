// The pictures on the tokens of the encounter that is open. Creatures of one name share one.

import { readPicture } from "../importing/picture.js";
import { TOKEN_PX } from "../map/token.js";
import { button } from "../ui/controls.js";
import { fileButton } from "../ui/files.js";
import { unnumbered } from "../ui/words.js";

/** @import { Table } from "../ui/fields.js" */
/** @typedef {Record<string, string>} Tokens Replaced whole at each change, which is how saving notices one. */

/** @type {Tokens} */
let current = {};
let save = () => {};

export const tokenPictures = () => current;

/**
 * @param {Tokens} tokens
 * @param {() => void} changed
 */
export function useTokenPictures(tokens, changed) {
  [current, save] = [tokens, changed];
}

/** @param {Tokens} tokens For newcomers. They replace none. */
export function addTokenPictures(tokens) {
  current = { ...tokens, ...current };
}

/** @param {Table} creature */
const kindOf = ({ name, id }) => unnumbered(String(name ?? id ?? "")).toLowerCase();

/** @param {Table} creature */
export const pictureOf = (creature, tokens = current) =>
  Object.hasOwn(tokens, kindOf(creature)) ? tokens[kindOf(creature)] : undefined;

/**
 * By id, as a fight's settings take them.
 * @param {Table[]} creatures
 * @param {Tokens} tokens
 */
export const picturesOf = (creatures, tokens) =>
  Object.fromEntries(creatures.map((one) => [one.id, pictureOf(one, tokens)]).filter(([, picture]) => picture));

/**
 * The other way round.
 * @param {Table[]} creatures
 * @param {Record<string, string>} byId
 * @returns {Tokens}
 */
export const tokensOf = (creatures, byId) =>
  Object.fromEntries(creatures.filter(({ id }) => Object.hasOwn(byId, id)).map((one) => [kindOf(one), byId[one.id]]));

/**
 * @param {Table} creature
 * @param {() => void} changed
 */
export function tokenPictureButton(creature, changed) {
  /** @param {File | null} file */
  async function use(file) {
    const chosen = file && { [kindOf(creature)]: await readPicture(file, TOKEN_PX) };
    const { [kindOf(creature)]: _, ...others } = current;
    current = { ...others, ...chosen };
    save();
    changed();
  }
  return pictureOf(creature)
    ? button("Remove token picture", () => use(null))
    : fileButton("Token picture…", "image/*", use);
}
