// Controls for the fields that the server declares. Each edits a table in place; left empty, its key is left out.

import { button, checkbox, input, field as labelled, select } from "./controls.js";
import { h, put } from "./dom.js";
import { plain, title } from "./words.js";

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
 * @param {Field["kind"]} kind
 * @param {string} text
 */
function read(kind, text) {
  if (!text) return undefined;
  if (kind === "flag") return text === "true";
  if (kind === "number") return numberOrText(text);
  if (kind === "cell") return text.split(/[\s,]+/).map(numberOrText);
  if (kind === "words") return text.split(/\s*\n\s*/);
  return kind === "table" ? readTable(text) : text;
}

/**
 * @param {Field} field
 * @param {string} text
 * @returns {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
function entry({ kind, choices, default: usual, required }, text) {
  if (kind === "words") return h("textarea", { rows: 2, placeholder: "one on each line" }, text);
  if (kind === "flag") {
    const answers = [true, false].map((answer) => [String(answer), answer ? "yes" : "no"]);
    return select([["", "default"], ...answers], { chosen: text });
  }
  if (choices.length) {
    const others = new Set([...choices, text].filter((one) => one && one !== usual));
    return select([["", usual ?? "default"], ...others], { chosen: text });
  }
  const placeholder = required ? "required" : (usual ?? (kind === "table" && "key = value, …"));
  return input({ value: text, placeholder });
}

/**
 * @param {Field} field
 * @param {Table} table
 * @param {() => void} changed
 * @returns {HTMLElement}
 */
export function control(field, table, changed) {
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
  const store = () => set(read(field.kind, box.value.trim()));
  box.addEventListener("input", store);
  const label = labelled(title(field.name), box);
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
 * The required and the `essential` fields, and then the rest, folded away.
 * @param {Field[]} fields
 * @param {string[]} essential
 * @param {Table} table
 * @param {() => void} changed
 * @param {string[]} elsewhere Keys that something else edits.
 */
export function sheet(fields, essential, table, changed, elsewhere = []) {
  const first = fields.filter(({ name, required }) => required || essential.includes(name));
  first.sort((one, other) => Number(one.kind === "forms") - Number(other.kind === "forms"));
  const strays = Object.keys(table)
    .filter((key) => !elsewhere.includes(key) && !fields.some(({ name }) => name === key))
    .map((key) => plainField(key, "table", "From the file. Empty it to remove it."));
  const rest = [...fields.filter((field) => !first.includes(field)), ...strays];
  const controls = first.map((field) => control(field, table, changed));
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
        typeof one === "object" ? sheet(field.fields, ["hands", "damage"], one, changed) : String(one),
        button("×", () => replace(entries.filter((other) => other !== one)), { "aria-label": `Remove ${noun}` }),
      ),
    );
    const add = button(`Add ${noun}`, () => replace([...entries, {}]));
    put(box, h("legend", {}, title(field.name)), forms, add);
  }
  draw();
  return box;
}
