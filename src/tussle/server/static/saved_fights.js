// A whole fight as one file, in and out.

import { call, send } from "./api.js";
import { download } from "./ui/files.js";

export const SAVED = "/internal/saved-fights";

/** @param {string} fight */
export const savedRoute = (fight) => `${SAVED}/${encodeURIComponent(fight)}`;

/** @param {string} fight */
export const goTo = (fight) => location.assign(`#${new URLSearchParams({ fight })}`);

/** @param {File} file */
export const isSavedFight = (file) => file.name.toLowerCase().endsWith(".tussle");

/**
 * A copy joins the other fights. The file itself is left as it is.
 * @param {File} file
 */
export const openSavedFight = async (file) =>
  goTo(await call("POST", `${SAVED}?${new URLSearchParams({ called: file.name })}`, file));

/** @param {string} fight */
export const exportFight = async (fight) =>
  download(`${fight}.tussle`, await (await send("GET", savedRoute(fight))).blob());

/**
 * A saved fight opens wherever it is dropped, before any part of the page can take it for something else.
 * @param {AbortSignal} signal
 */
export function acceptSavedFights(signal) {
  const dropped = (/** @type {DragEvent} */ event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || !isSavedFight(file)) return;
    event.preventDefault();
    event.stopPropagation();
    openSavedFight(file);
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(), {
    signal,
  });
  addEventListener("drop", dropped, { capture: true, signal });
}
