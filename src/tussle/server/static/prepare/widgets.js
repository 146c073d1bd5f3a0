// Small controls that several pages share.

import { h } from "../dom.js";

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
export function labelled(label, control) {
  control.setAttribute("aria-label", label);
  return h("label", { class: "prep-field" }, h("span", {}, label), control);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} changed
 */
export function checkbox(label, checked, changed) {
  const box = h("input", { type: "checkbox", checked });
  box.addEventListener("change", () => changed(box.checked));
  return h("label", { class: "prep-check" }, box, label);
}

/**
 * @param {(string | string[])[]} choices Each is a value, or a value and its label.
 * @param {string} [chosen]
 * @param {(value: string) => unknown} [changed]
 */
export function select(choices, chosen, changed) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const options = pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const menu = h("select", {}, options);
  menu.addEventListener("change", () => changed?.(menu.value));
  return menu;
}

/**
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} chosen
 */
export function fileButton(label, accept, chosen) {
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    input.value = "";
    if (file) chosen(file);
  });
  const opener = button(label, () => input.click());
  return h("span", {}, opener, input);
}

/**
 * @param {HTMLElement} target
 * @param {(file: File) => unknown} dropped
 */
export function acceptDrops(target, dropped) {
  target.addEventListener("dragover", (event) => event.preventDefault());
  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    dropped(file);
  });
}

/** @param {unknown} problem */
export const reason = (problem) => (problem instanceof Error ? problem.message : String(problem));

/** A line for what went wrong. Dialogs need their own, since they cover the toasts. */
export function problemLine() {
  const line = h("p", { class: "prep-problem", role: "alert" });
  /** @param {() => unknown} work */
  async function attempt(work) {
    line.textContent = "";
    try {
      await work();
    } catch (problem) {
      line.textContent = reason(problem);
    }
  }
  return { line, attempt };
}

/** @param {import("./types.js").View} view */
export const sidesOf = (view) => [...new Set(Object.values(view.setup.combatants).map(({ side }) => String(side)))];
