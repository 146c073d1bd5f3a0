// A field for a cell, which can be picked on the map. Its dialog steps aside meanwhile.

import { button, field, input } from "../ui/controls.js";
import { h, put } from "../ui/dom.js";

/** @import { Attributes } from "../ui/dom.js" */
/** @import { Fight } from "./fight.js" */

/**
 * @param {Fight} fight
 * @param {string} label
 * @param {Attributes} attributes Of its input.
 */
export function cellField(fight, label, attributes) {
  const text = input({ placeholder: "COL,ROW", ...attributes });
  async function pick() {
    const box = text.closest("dialog");
    box?.close();
    text.value = String((await fight.pickCell()) ?? text.value);
    if (box) document.body.appendChild(box).showModal();
  }
  return field(label, text, button("Pick on the map", pick, { class: "quiet" }));
}

/** @param {Fight} fight */
export function pickingBanner(fight) {
  const banner = h("div", { class: "caption", role: "status" });
  const cancel = button("Cancel", () => fight.picked?.(null));
  fight.watch(["picking"], () => put(banner, fight.picked && [h("span", {}, "Pick a cell on the map."), cancel]));
  return banner;
}
