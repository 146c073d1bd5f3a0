// Opening an encounter file as the draft. A browser cannot read the files that one names, so it asks for them.

import { dialog, problemLine } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { listOf } from "../ui/fields.js";
import { acceptDrops, fileButton } from "../ui/files.js";
import { parsed, saveDraft, savePicture, textOf } from "./draft.js";

/** @import { Encounter } from "./types.js" */

/**
 * @param {Encounter} encounter
 * @param {string} name
 * @param {string} what
 * @returns {Promise<Encounter>}
 */
const askFor = ({ ruleset }, name, what) =>
  new Promise((resolve) => {
    const { line, finish } = problemLine();
    const take = (/** @type {File} */ file) =>
      finish(async () => {
        const named = await parsed(await textOf(file));
        if (named.ruleset && named.ruleset !== ruleset)
          throw new Error(`That is for ${named.ruleset}, not ${ruleset}.`);
        resolve(named);
      });
    const about = h("p", {}, `This encounter takes its ${what} from ${name}. Choose that file, or drop it here.`);
    acceptDrops(dialog(`Where is ${name}?`, about, fileButton("Choose it…", ".toml,.json", take), line), take);
  });

/** @param {File} file */
export async function openEncounter(file) {
  const { house_rules, party, ...encounter } = await parsed(await textOf(file));
  const shared = {};
  for (const name of listOf(house_rules)) Object.assign(shared, (await askFor(encounter, name, "house rules")).options);
  const members = party ? (await askFor(encounter, party, "party")).combatants : [];
  const byId = new Map(members.map((member) => [String(member.id).toLowerCase(), member]));
  // An entry with a member's id adds to that member.
  const entries = encounter.combatants.map((entry) => {
    const id = String(entry.id).toLowerCase();
    const member = byId.get(id);
    byId.delete(id);
    return { ...member, ...entry };
  });
  saveDraft({ ...encounter, options: { ...shared, ...encounter.options }, combatants: [...byId.values(), ...entries] });
  savePicture("");
  location.hash = "build";
}
