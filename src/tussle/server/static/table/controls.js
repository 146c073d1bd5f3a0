// Buttons and form fields.

import { h, put } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => h("label", { class: "table-field" }, h("span", {}, label), control);

/**
 * @param {string} name
 * @param {Attributes} attributes
 */
export const input = (name, attributes = {}) =>
  h("input", { name, autocomplete: "off", autocapitalize: "none", spellcheck: "false", ...attributes });

/**
 * @param {string} name
 * @param {(string | string[])[]} options Each a value, or a value and its label.
 */
export function select(name, options, chosen = "") {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return h(
    "select",
    { name },
    pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * @param {(values: Record<string, string>) => unknown} send Given the fields that are not blank.
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function form(send, attributes, ...children) {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
    send(Object.fromEntries(values.filter(([, value]) => value)));
  });
  return element;
}

/**
 * Values as a command's `key=value` words, in which there can be no spaces.
 * @param {Record<string, string>} values
 */
export const spellKeys = (values) =>
  Object.entries(values)
    .map(([key, value]) => `${key}=${value.replace(/\s*([-+,:])\s*/g, "$1").replace(/\s+/g, "-")}`)
    .join(" ");

/** A line in a dialog for a refusal, since a toast would be behind the dialog. */
export function complaints() {
  const line = h("p", { class: "complaint", role: "alert" });
  const complain = (/** @type {unknown} */ problem) => {
    put(line, problem instanceof Error ? problem.message : String(problem));
  };
  return { line, complain };
}

/**
 * Like `put`, but the keyboard's focus stays on whatever has the same `data-key`.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  put(element, ...children);
  const again = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
