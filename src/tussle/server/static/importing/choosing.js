// A list of creatures to tick, and the controls that add the ticked ones to an encounter or a fight.

import { problemLine } from "../ui/dialogs.js";
import { bullets, h, redraw } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Table } from "../ui/fields.js" */

/** @typedef {{id: string | number, sheet: Table, warnings: string[], source?: string}} Candidate */

/**
 * Makes the controls that add creatures somewhere. They do so through `submit`, which gives them the ticked sheets.
 * @typedef {(submit: (add: (chosen: Table[]) => Promise<void>) => Promise<void>) => Child | Child[]} Destination
 */

/** @param {Table} sheet */
export const calledBy = ({ name, id }) => String(name ?? id);

/**
 * @param {object} how
 * @param {Destination} [how.destination] Without one, there is nothing to tick.
 * @param {Candidate[]} [how.ticked]
 * @param {(candidate: Candidate) => Child} [how.extra] What ends a row.
 */
export function chooser({ destination, ticked = [], extra }) {
  const { line, finish } = problemLine();
  const chosen = new Map(ticked.map((one) => [one.id, one]));
  const list = h("div", { class: "candidates" });
  /** @type {Candidate[]} */
  let matches = [];
  let remark = "";

  /** @param {Candidate} candidate */
  function row(candidate) {
    const { id, sheet, warnings, source } = candidate;
    const onchange = () => chosen.delete(id) || chosen.set(id, candidate);
    const tick = destination && h("input", { type: "checkbox", checked: chosen.has(id), "data-key": id, onchange });
    const facts = [sheet.size, `${sheet.hp} hp`, source].filter(Boolean).join(" · ");
    return h(
      "div",
      { class: "candidate" },
      h(tick ? "label" : "span", {}, tick, ` ${calledBy(sheet)} `, h("small", { class: "faint" }, facts)),
      warnings.length > 0 && h("details", {}, h("summary", {}, `To check: ${warnings.length}`), bullets(warnings)),
      extra?.(candidate),
    );
  }

  /** Whoever is ticked stays in sight, whatever is searched for next. */
  function draw() {
    const others = [...chosen.values()].filter(({ id }) => !matches.some((match) => match.id === id));
    redraw(list, [...others, ...matches].map(row), remark !== "" && h("p", { class: "faint" }, remark));
  }

  const controls = destination?.((add) =>
    finish(() => {
      if (!chosen.size) throw new Error("Tick at least one creature.");
      return add([...chosen.values()].map(({ sheet }) => sheet));
    }),
  );

  return {
    element: h("div", { class: "stack" }, list, destination && h("div", { class: "submit-bar stack" }, controls, line)),
    /**
     * @param {Candidate[]} candidates
     * @param {string} note What to say under them.
     */
    show(candidates, note) {
      [matches, remark] = [candidates, note];
      draw();
    },
    tickFirst() {
      if (destination && matches.length) chosen.set(matches[0].id, matches[0]);
      draw();
    },
    /** @param {Candidate} candidate */
    untick: ({ id }) => chosen.delete(id),
  };
}
