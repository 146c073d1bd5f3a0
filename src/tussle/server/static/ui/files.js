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
 * A file's text, in whichever of the accepted encodings it has.
 * @param {File} file
 */
export async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * @param {string} filename
 * @param {string} text
 */
export function download(filename, text) {
  const url = URL.createObjectURL(new Blob([text]));
  h("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 10_000);
}
