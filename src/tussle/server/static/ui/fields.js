// Controls for the fields that the server declares. Each edits a table in place; left empty, its key is left out.

import { button, checkbox, input, field as labelled, select } from "./controls.js";
import { h, put } from "./dom.js";
import { idFor, plain, title } from "./words.js";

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
 * @property {string[]} [first] Those of `fields` to show unfolded.
 * @property {string} [example]
 * @property {boolean} [whole_lines] A comma does not end one of its words.
 * @property {string} [gives_way_to] A key that is used in its place, if that is given.
 * @property {string} [namesake_in] It starts as the entry of this list that has the same id as its own table.
 */

const WIDE_LAST = ["table", "words", "forms"];
const BETWEEN_WORDS = /\s*(?:\n|[,;](?![^(\n]*\)))\s*/; // but not the comma of `Weapon Focus (bite, claw)`

/**
 * A field that the server's forms leave out.
 * @param {string} name
 * @param {Field["kind"]} kind
 * @param {string} description
 * @returns {Field}
 */
export function plainField(name, kind, description) {
  return { name, kind, description, required: false, default: null, choices: [], fields: [] };
}

/**
 * A file may give one value where a list is expected.
 * @param {any} value
 * @returns {any[]}
 */
export const listOf = (value) => (value == null ? [] : Array.isArray(value) ? value : [value]);

/**
 * @param {Field["kind"]} kind
 * @param {any} value
 */
function spell(kind, value) {
  if (kind === "words") return listOf(value).join("\n");
  if (value == null || typeof value !== "object") return String(value ?? "");
  if (Array.isArray(value)) return value.join(", ");
  const pairs = Object.entries(value);
  if (pairs.some(([, one]) => typeof one === "object")) return JSON.stringify(value);
  return pairs.map(([key, one]) => `${key} = ${one}`).join(", ");
}

/** @param {string} text */
const numberOrText = (text) => (/^[+-]?\d+$/.test(text) ? Number(text) : text);

/** @param {string} text JSON, or `key = value, key = value`, or a single value. */
function readTable(text) {
  try {
    return JSON.parse(text);
  } catch {
    if (!text.includes("=")) return text;
    const pairs = [...text.replace(/[{}"]/g, "").matchAll(/([^=,]+)=([^,]*)/g)];
    return Object.fromEntries(pairs.map(([, key, value]) => [key.trim(), numberOrText(value.trim())]));
  }
}

/**
 * What cannot be read goes to the server as it is, which says what is wrong with it.
 * @param {Field} field
 * @param {string} text
 */
function read({ name, kind, whole_lines }, text) {
  if (!text) return undefined;
  if (name === "id") return idFor(text);
  if (kind === "flag") return text === "true";
  if (kind === "number") return numberOrText(text);
  if (kind === "cell") return text.split(/[\s,]+/).map(numberOrText);
  if (kind === "words") return text.split(whole_lines ? /\s*\n\s*/ : BETWEEN_WORDS).filter(Boolean);
  return kind === "table" ? readTable(text) : text;
}

/**
 * @param {Field} field
 * @param {string} text
 * @returns {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
function entry({ kind, choices, default: usual, required, example, whole_lines }, text) {
  const parted = whole_lines ? "one on each line" : "with commas, or one on each line";
  if (kind === "words") return h("textarea", { rows: 2, placeholder: parted }, text);
  if (kind === "flag") {
    const answers = [true, false].map((answer) => [String(answer), answer ? "yes" : "no"]);
    return select([["", "default"], ...answers], { chosen: text });
  }
  if (choices.length) {
    const others = new Set([...choices, text].filter((one) => one && one !== usual));
    return select([["", usual ?? "default"], ...others], { chosen: text });
  }
  const placeholder = required ? "required" : (usual ?? (kind === "table" && "key = value, …"));
  return input({ value: text, placeholder: example ? `e.g. ${example}` : placeholder });
}

/** @type {WeakMap<Element, {field: Field, table: Table}>} */
const shown = new WeakMap();

/**
 * What a box edits.
 * @param {EventTarget | null} box
 */
export const editedBy = (box) =>
  box instanceof Element ? shown.get(box.closest("label")?.querySelector("input, textarea, select") ?? box) : undefined;

/**
 * Show what has been changed in the tables from elsewhere, in every box but the one being typed in.
 * @param {HTMLElement} root
 */
export function refresh(root) {
  for (const box of root.querySelectorAll("input, textarea")) {
    const { field, table } = shown.get(box) ?? {};
    if (field && table && box !== document.activeElement)
      Object.assign(box, { value: spell(field.kind, table[field.name]) });
  }
}

/**
 * @param {Field} field
 * @param {Table} table
 * @param {() => void} changed
 * @returns {HTMLElement}
 */
export function control(field, table, changed, caption = title(field.name)) {
  if (field.kind === "forms") return subForms(field, table, changed);
  const set = (/** @type {unknown} */ value) => {
    if (value === undefined) delete table[field.name];
    else table[field.name] = value;
    changed();
  };
  if (field.kind === "flag" && field.default !== null) {
    const on = table[field.name] ?? field.default;
    const box = checkbox(title(field.name), on, (now) => set(now === field.default ? undefined : now));
    box.title = plain(field.description);
    return box;
  }
  const box = entry(field, spell(field.kind, table[field.name]));
  const store = () => set(read(field, box.value.trim()));
  box.addEventListener("input", store);
  shown.set(box, { field, table });
  const label = labelled(caption, box);
  label.title = plain(field.description);
  label.dataset.kind = field.kind;
  if (field.kind === "words" && field.choices.length) {
    const append = (/** @type {string} */ choice) => {
      box.value = `${box.value.trim()}\n${choice}`.trim();
      menu.value = "";
      store();
    };
    const menu = select([["", "Add…"], ...field.choices], { changed: append });
    menu.setAttribute("aria-label", `Add to ${field.name}`);
    label.append(menu);
  }
  return label;
}

/**
 * @param {HTMLElement} control
 * @param {string} meaning
 */
export const explained = (control, meaning) => h("div", { class: "explained" }, control, h("small", {}, meaning));

/**
 * @param {Field[]} fields
 * @param {Table} table
 */
export const explainedControls = (fields, table, changed = () => {}) =>
  fields.map((field) => explained(control(field, table, changed), plain(field.description)));

/**
 * A ruleset's options, and a box to search them.
 * @param {Field[]} fields
 * @param {Table} table
 * @param {{changed?: () => void, sought?: string}} how
 */
export function optionList(fields, table, { changed, sought = "" }) {
  const rows = explainedControls(fields, table, changed);
  const search = input({ type: "search", value: sought && title(sought), oninput: sift });
  function sift() {
    for (const row of rows) row.hidden = !row.textContent?.toLowerCase().includes(search.value.toLowerCase());
  }
  sift();
  return [labelled("Find a ruling or a house rule", search), ...rows];
}

/**
 * The `essential` fields in that order and the required ones, and then the rest, folded away.
 * People are asked for a name: the id is folded away if there are both, and else it is called one.
 * @param {Field[]} fields
 * @param {string[]} essential
 * @param {Table} table
 * @param {() => void} changed
 * @param {string[]} elsewhere Keys that something else edits.
 */
export function sheet(fields, essential, table, changed, elsewhere = []) {
  const named = (/** @type {string | undefined} */ key) => fields.find(({ name }) => name === key);
  const required = fields.filter(({ name, required }) => required && !(name === "id" && named("name")));
  const first = [...new Set([...essential.flatMap((key) => named(key) ?? []), ...required])];
  first.sort((one, other) => WIDE_LAST.indexOf(one.kind) - WIDE_LAST.indexOf(other.kind));
  const inUse = first.map((field) => {
    const other = named(field.gives_way_to);
    return other && other.name in table ? other : field;
  });
  const strays = Object.keys(table)
    .filter((key) => !elsewhere.includes(key) && !fields.some(({ name }) => name === key))
    .map((key) => plainField(key, "table", "From the file. Empty it to remove it."));
  const rest = [...fields.filter((field) => !first.includes(field) && !inUse.includes(field)), ...strays];
  const controls = first.map(({ name }, at) =>
    control(inUse[at], table, changed, title(name === "id" ? "name" : name)),
  );
  const more = h("details", {}, h("summary", {}, "More"), explainedControls(rest, table, changed));
  return h("div", {}, h("div", { class: "fields" }, controls), rest.length > 0 && more);
}

/**
 * @param {Field} field
 * @param {Table} table
 * @param {() => void} changed
 */
function subForms(field, table, changed) {
  const box = h("fieldset", { class: "subforms" });
  const noun = field.name.replace(/s$/, "");
  /** @param {Table[]} entries */
  function replace(entries) {
    if (entries.length) table[field.name] = entries;
    else delete table[field.name];
    draw();
    changed();
    (box.querySelector(":scope > div:last-of-type")?.querySelector("input") ?? box.querySelector("button"))?.focus();
  }
  function draw() {
    const entries = listOf(table[field.name]);
    const forms = entries.map((one) =>
      h(
        "div",
        { class: "subform" },
        typeof one === "object"
          ? sheet(field.fields, field.first?.length ? field.first : ["damage"], one, changed)
          : String(one),
        button("×", () => replace(entries.filter((other) => other !== one)), { "aria-label": `Remove ${noun}` }),
      ),
    );
    const add = button(`Add ${noun}`, () => replace([...listOf(table[field.name]), {}]));
    put(box, h("legend", {}, title(field.name)), forms, add);
  }
  draw();
  return box;
}
