// The pictures on the draft's tokens. They are no part of an encounter file, so they are kept apart, by name.

import { readPicture } from "../importing/picture.js";
import { TOKEN_PX } from "../map/token.js";
import { button } from "../ui/controls.js";
import { toast } from "../ui/dialogs.js";
import { fileButton } from "../ui/files.js";
import { unnumbered } from "../ui/words.js";

/** @import { Table } from "../ui/fields.js" */

const KEY = "token-pictures";

/** @type {Map<string, string>} */
const pictures = new Map(JSON.parse(localStorage.getItem(KEY) ?? "[]"));

/** @param {Table} creature */
const kindOf = ({ name, id }) => unnumbered(String(name ?? id ?? "")).toLowerCase();

/** @param {Table} creature */
export const pictureOf = (creature) => pictures.get(kindOf(creature));

/**
 * By id, as a fight's settings take them.
 * @param {Table[]} creatures
 */
export const picturesOf = (creatures) =>
  Object.fromEntries(creatures.filter(pictureOf).map((one) => [one.id, pictureOf(one)]));

/**
 * @param {Table} creature
 * @param {() => void} changed
 */
export function tokenPictureButton(creature, changed) {
  /** @param {File | null} file */
  async function use(file) {
    if (file) pictures.set(kindOf(creature), await readPicture(file, TOKEN_PX));
    else pictures.delete(kindOf(creature));
    try {
      localStorage.setItem(KEY, JSON.stringify([...pictures]));
    } catch {
      toast("There is no room for the picture to survive a reload.");
    }
    changed();
  }
  return pictureOf(creature)
    ? button("Remove token picture", () => use(null))
    : fileButton("Token picture…", "image/*", use);
}
