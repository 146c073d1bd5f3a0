// Files, in and out.

import { button } from "./controls.js";
import { h } from "./dom.js";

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

/**
 * A file's bytes, as the server takes them.
 * @param {File} file
 * @returns {Promise<string>}
 */
export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });

/**
 * @param {string} filename
 * @param {string} text
 */
export function download(filename, text) {
  const url = URL.createObjectURL(new Blob([text]));
  h("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}
