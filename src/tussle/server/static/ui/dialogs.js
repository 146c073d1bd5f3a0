// What appears over a page: dialogs, and word of what went wrong.

import { Refusal } from "../api.js";
import { button } from "./controls.js";
import { h, put } from "./dom.js";
import { reason } from "./words.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 6000;

/** @param {unknown} problem */
export function toast(problem) {
  const message = h("p", { class: "toast" }, reason(problem));
  document.getElementById("toasts")?.append(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/**
 * Open a modal dialog, which removes itself when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function dialog(title, ...children) {
  const close = button("Close", () => box.close());
  /** @type {HTMLDialogElement} */
  const box = h(
    "dialog",
    { "aria-label": title, onclose: () => box.open || box.remove() },
    h("header", {}, h("h2", {}, title), close),
    ...children,
  );
  document.body.appendChild(box).showModal();
  return box;
}

/** A line for what went wrong. Dialogs need their own, since they cover the toasts. */
export function problemLine() {
  const line = h("p", { class: "problem", role: "alert" });
  /** @param {() => unknown} work */
  async function attempt(work) {
    const controls = [...(line.closest("form")?.querySelectorAll("input, select") ?? [])];
    for (const control of controls) control.ariaInvalid = null;
    put(line).ariaBusy = "true";
    try {
      await work();
    } catch (problem) {
      put(line, reason(problem));
      const named = problem instanceof Refusal && problem.field;
      const culprit = controls.find((control) => control.getAttribute("name") === named);
      if (culprit instanceof HTMLElement) Object.assign(culprit, { ariaInvalid: "true" }).focus();
    }
    line.ariaBusy = null;
  }
  /**
   * If the work is done, the dialog closes.
   * @param {() => unknown} work
   */
  const finish = (work) =>
    attempt(async () => {
      await work();
      line.closest("dialog")?.close();
    });
  return { line, attempt, finish };
}
