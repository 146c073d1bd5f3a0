// A lab result as a chart or a list of choices, with what it rests on. Every value is a chance, also given in figures.

import { bullets, h, svg } from "../ui/dom.js";
import { capital, percent } from "../ui/words.js";

/**
 * @typedef {object} Chart
 * @property {"line" | "bars"} chart
 * @property {string[]} labels
 * @property {{name: string, values: number[]}[]} series
 */

/** @typedef {{command: string, label: string, chance: number, roughly: string, reason: string}} Choice */

/**
 * @typedef {object} Grounds
 * @property {string} title
 * @property {string} method
 * @property {string} rules
 * @property {string[]} tactics
 * @property {string[]} warnings
 */

/** @typedef {Grounds | (Grounds & Chart) | (Grounds & {choices: Choice[]})} Result An endless fight has no figures. */

const MOST_LABELS = 10;

/**
 * @param {Chart} result
 * @param {number} width
 */
function line({ labels, series: [{ values }] }, width) {
  const [left, top, plot] = [44, 22, 190];
  const x = (/** @type {number} */ index) => left + ((index + 0.5) * (width - left)) / labels.length;
  const y = (/** @type {number} */ chance) => top + (1 - chance) * plot;
  const every = Math.ceil(labels.length / Math.min(MOST_LABELS, Math.floor((width - left) / 38)));
  const rules = [0, 0.25, 0.5, 0.75, 1].flatMap((chance) => [
    svg("path", { class: "rule", d: `M${left} ${y(chance)}H${width}` }),
    svg("text", { class: "axis", x: left - 6, y: y(chance) + 4, "text-anchor": "end" }, percent(chance)),
  ]);
  const points = values.map((chance, index) =>
    svg(
      "g",
      { "text-anchor": "middle" },
      svg("circle", { cx: x(index), cy: y(chance), r: 3.5 }, svg("title", {}, `${labels[index]}: ${percent(chance)}`)),
      (labels.length - 1 - index) % every === 0 && [
        svg("text", { x: x(index), y: y(chance) - 9 }, percent(chance)),
        svg("text", { class: "axis", x: x(index), y: y(0) + 17 }, labels[index]),
      ],
    ),
  );
  const curve = svg("polyline", { points: values.map((chance, index) => `${x(index)},${y(chance)}`).join(" ") });
  const axis = svg("text", { class: "axis", x: width / 2, y: y(0) + 34 }, "round");
  return { height: y(0) + 40, marks: [...rules, curve, ...points, axis] };
}

/**
 * @param {Chart} result
 * @param {number} width
 */
function bars({ labels, series }, width) {
  const several = series.length > 1;
  const [group, room] = [26 + 18 * series.length, width - (several ? 90 : 44)];
  const marks = labels.flatMap((label, index) => [
    svg("text", { y: index * group + 14 }, label),
    ...series.flatMap(({ name, values }, row) => {
      const [y, length] = [index * group + 20 + row * 18, Math.max(1, values[index] * room)];
      return [
        svg("rect", { class: row < series.length - 1 && "before", y, width: length, height: 14, rx: 3 }),
        svg("text", { x: length + 6, y: y + 12 }, percent(values[index]), several && ` ${name}`),
      ];
    }),
  ]);
  return { height: labels.length * group, marks };
}

/**
 * @param {Chart} result
 * @param {number} width
 */
function drawing(result, width) {
  const { height, marks } = (result.chart === "line" ? line : bars)(result, width);
  const spoken = result.labels.map(
    (label, index) => `${label}: ${result.series.map(({ values }) => percent(values[index])).join(", then ")}`,
  );
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": spoken.join("; ") }, marks);
}

/** @param {Choice[]} choices */
function ranking(choices) {
  const rows = choices.map(({ command, label, roughly, reason }) =>
    h(
      "li",
      {},
      h("strong", {}, roughly),
      h("div", {}, h("strong", {}, capital(label)), " ", h("code", { class: "faint" }, command), h("p", {}, reason)),
    ),
  );
  return h("ol", { class: "choices" }, rows);
}

/**
 * @param {Result} result
 * @param {number} width In pixels, so that the text keeps its size on a phone.
 */
export function chart(result, width) {
  const figures = "choices" in result ? ranking(result.choices) : "chart" in result && drawing(result, width);
  return h(
    "figure",
    { class: "chart" },
    h("h3", {}, result.title),
    result.warnings.map((warning) => h("p", { class: "caution", role: "note" }, warning)),
    figures,
    h(
      "figcaption",
      { class: "faint" },
      h("p", {}, figures && `${result.method}. `, `Rules: ${result.rules}. Tactics:`),
      bullets(result.tactics),
    ),
  );
}
