// A line that tells of the last change to the library, and offers to take it back.

import { button } from "../ui/controls.js";
import { problemLine } from "../ui/dialogs.js";
import { h, put } from "../ui/dom.js";

/** @param {() => unknown} [refresh] Shows the library as it is, after a change or its undo. */
export function undoLine(refresh) {
  const { line, attempt } = problemLine();
  const status = h("p", { class: "undoable", "aria-live": "polite" });
  /** @type {{news: string, undo?: () => Promise<unknown>}[]} */
  const changes = [];

  function draw() {
    const { news, undo } = changes.at(-1) ?? {};
    const takeBack = () =>
      attempt(async () => {
        await undo?.();
        changes.pop();
        draw();
        await refresh?.();
      });
    put(status, news, undo && [" ", button("Undo", takeBack, { class: "quiet" })]);
  }

  /**
   * @param {string} news
   * @param {() => Promise<unknown>} [undo]
   */
  function tell(news, undo) {
    changes.push({ news, undo });
    draw();
    return refresh?.();
  }

  return { lines: [status, line], attempt, tell };
}
