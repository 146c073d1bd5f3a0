// Controls for the fields that the server declares. Each edits a table in place; left empty, its key is left out.

import { h, put } from "../dom.js";
import { button, checkbox, labelled, select } from "./widgets.js";

/** @import { Field, Table } from "./types.js" */

/** @param {string} name The shortest are abbreviations, such as `hp`. */
export const titled = (name) =>
  name.length <= 3 && name !== "to" ? name.toUpperCase() : name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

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
    return select([["", "default"], ...answers], text);
  }
  if (choices.length) {
    return select(
      [["", usual ?? "default"], ...new Set([...choices, text].filter((one) => one && one !== usual))],
      text,
    );
  }
  const placeholder = required ? "required" : (usual ?? (kind === "table" && "key = value, …"));
  return h("input", { value: text, placeholder, autocapitalize: "off", autocomplete: "off", spellcheck: "false" });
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
    const box = checkbox(titled(field.name), on, (now) => set(now === field.default ? undefined : now));
    box.title = field.description;
    return box;
  }
  const input = entry(field, spell(field.kind, table[field.name]));
  const store = () => set(read(field.kind, input.value.trim()));
  input.addEventListener("input", store);
  const label = labelled(titled(field.name), input);
  label.title = field.description;
  label.dataset.kind = field.kind;
  if (field.kind === "words" && field.choices.length) {
    const menu = select([["", "Add…"], ...field.choices], "", (choice) => {
      input.value = `${input.value.trim()}\n${choice}`.trim();
      menu.value = "";
      store();
    });
    menu.setAttribute("aria-label", `Add to ${field.name}`);
    label.append(menu);
  }
  return label;
}

/**
 * Controls that each show their description.
 * @param {Field[]} fields
 * @param {Table} table
 * @param {() => void} changed
 */
export const explained = (fields, table, changed) =>
  fields.map((field) =>
    h("div", { class: "prep-explained" }, control(field, table, changed), h("small", {}, field.description)),
  );

/**
 * The required and the `essential` fields, and then the rest, folded away.
 * @param {Field[]} fields
 * @param {string[]} essential
 * @param {Table} table
 * @param {() => void} changed
 */
export function form(fields, essential, table, changed) {
  const first = fields.filter(({ name, required }) => required || essential.includes(name));
  first.sort((one, other) => Number(one.kind === "forms") - Number(other.kind === "forms"));
  const strays = Object.keys(table)
    .filter((key) => !fields.some(({ name }) => name === key))
    .map((key) => plainField(key, "table", "From the file. Empty it to remove it."));
  const rest = [...fields.filter((field) => !first.includes(field)), ...strays];
  const controls = first.map((field) => control(field, table, changed));
  const more = h("details", {}, h("summary", {}, "More"), explained(rest, table, changed));
  return h("div", {}, h("div", { class: "prep-fields" }, controls), rest.length > 0 && more);
}

/**
 * @param {Field} field
 * @param {Table} table
 * @param {() => void} changed
 */
function subForms(field, table, changed) {
  const box = h("fieldset", { class: "prep-subforms" });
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
        { class: "prep-subform" },
        typeof one === "object" ? form(field.fields, ["hands", "damage"], one, changed) : String(one),
        button("×", () => replace(entries.filter((other) => other !== one)), { "aria-label": `Remove ${noun}` }),
      ),
    );
    const add = button(`Add ${noun}`, () => replace([...entries, {}]));
    put(box, h("legend", {}, titled(field.name)), forms, add);
  }
  draw();
  return box;
}
