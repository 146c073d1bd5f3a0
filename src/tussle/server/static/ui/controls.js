// Buttons and form fields.

import { h } from "./dom.js";
import { oneAtATime } from "./presses.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @typedef {string | string[]} Choice A value, or a value and its label. */

/**
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick: oneAtATime(onclick), ...attributes }, label);

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {...Child} more What goes under it.
 */
export function field(label, control, ...more) {
  control.setAttribute("aria-label", label);
  return h("label", { class: "field" }, h("span", {}, label), control, more);
}

/** @param {Attributes} attributes */
export const input = (attributes) =>
  h("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false", ...attributes });

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} [changed]
 * @param {Attributes} attributes
 */
export function checkbox(label, checked, changed, attributes = {}) {
  const box = h("input", { type: "checkbox", checked, ...attributes });
  box.addEventListener("change", () => changed?.(box.checked));
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {Choice[]} choices
 * @param {{name?: string, chosen?: string, changed?: (value: string) => unknown}} how
 */
export function select(choices, { name, chosen, changed } = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const options = pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const menu = h("select", { name }, options);
  menu.addEventListener("change", () => changed?.(menu.value));
  return menu;
}

/**
 * A form's named fields that are not blank.
 * @param {HTMLFormElement} element
 * @returns {Record<string, string>}
 */
export function valuesOf(element) {
  const values = [...new FormData(element)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

/**
 * @param {(values: Record<string, string>) => unknown} send
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function form(send, attributes, ...children) {
  const element = h("form", attributes, ...children);
  const sendOnce = oneAtATime(send);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    sendOnce(valuesOf(element));
  });
  return element;
}

/**
 * A form's button, which stays in view however long the form.
 * @param {string} label
 * @param {HTMLElement} problems
 */
export const submitBar = (label, problems) =>
  h("div", { class: "submit-bar" }, problems, h("button", { class: "primary" }, label));
