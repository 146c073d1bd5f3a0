// The dialog that asks the lab about a fight, from where it stands.

import { call, fightPath, stream } from "../api.js";
import { dialog, h, put } from "../dom.js";
import { chart } from "./charts.js";
import { parsed } from "./draft.js";
import { explained, titled } from "./fields.js";
import { button, labelled, reason, select } from "./widgets.js";

/** @import { Forms, Table, View } from "./types.js" */
/** @typedef {{label: string, controls: HTMLElement, job: () => Table}} Question */

/**
 * @param {View} view
 * @returns {Question}
 */
function chanceOfGoal({ setup, state }) {
  const ids = Object.keys(state.combatants);
  const foe = ids.find((id) => setup.combatants[id].side !== setup.combatants[state.turn]?.side);
  const creatures = ids.map((id) => [id, setup.combatants[id].name]);
  const [who, condition] = [select(creatures, foe), select(Object.keys(setup.conditions), "down")];
  const rounds = h("input", { type: "number", min: 1, max: 100, value: 5, required: true });
  const fields = [labelled("Creature", who), labelled("Becomes", condition), labelled("Within rounds", rounds)];
  return {
    label: "Chance of a goal",
    controls: h("div", { class: "prep-fields" }, fields),
    job: () => ({ kind: "chance", goal: `${who.value} ${condition.value}`, rounds: rounds.valueAsNumber }),
  };
}

/**
 * @param {View} view
 * @returns {Question}
 */
function bestAction({ setup, state }) {
  const name = setup.combatants[state.turn]?.name ?? state.turn;
  const controls = h("p", { class: "faint" }, `Tries each action that ${name} has, and plays the fight out.`);
  return { label: "Best action", controls, job: () => ({ kind: "suggest" }) };
}

/**
 * @param {Forms} forms
 * @param {Table} current The options that the fight sets.
 * @returns {Question}
 */
function optionEffect({ options: fields }, current) {
  /** @type {Table} */
  let options = {};
  const value = h("div");
  /** @param {string} name */
  function choose(name) {
    const chosen = fields.filter((field) => field.name === name);
    const asPlayed = chosen.map((field) => ({ ...field, default: current[name] ?? field.default }));
    options = typeof asPlayed[0]?.default === "boolean" ? { [name]: !asPlayed[0].default } : {};
    put(
      value,
      explained(asPlayed, options, () => {}),
    );
  }
  const menu = select(
    fields.map(({ name }) => [name, titled(name)]),
    "",
    choose,
  );
  choose(menu.value);
  return {
    label: "Change an option",
    controls: h("div", {}, labelled("Option", menu), value),
    job() {
      if (!Object.keys(options).length) throw new Error("Give the option a new value to compare.");
      return { kind: "compare", options };
    },
  };
}

/**
 * @param {string} fightId
 * @param {View} view
 */
export async function openLab(fightId, view) {
  const addons = new URLSearchParams(view.setup.addons.map((/** @type {string} */ name) => ["addon", name]));
  const [forms, encounter] = await Promise.all([
    call("GET", `/rulesets/${view.setup.ruleset}?${addons}`),
    call("GET", `${fightPath(fightId)}/export?what=encounter`).then(({ text }) => parsed(text)),
  ]);
  const questions = [chanceOfGoal(view), bestAction(view), optionEffect(forms, encounter.options)];
  const tabs = questions.map((question) => button(question.label, () => ask(question)));
  const [controls, output] = [h("div"), h("div")];
  const [meter, doing] = [h("progress", { "aria-label": "Progress" }), h("span", { class: "faint" })];
  const working = h(
    "span",
    { class: "row", hidden: true },
    button("Cancel", () => job.abort()),
    meter,
    doing,
  );
  const runner = h("button", { class: "primary" }, "Work it out");
  let [asked, job] = [questions[0], new AbortController()];

  /** @param {Question} question */
  function ask(question) {
    asked = question;
    for (const [index, tab] of tabs.entries()) tab.setAttribute("aria-pressed", String(questions[index] === asked));
    put(controls, asked.controls);
  }

  /** @param {SubmitEvent} event */
  async function run(event) {
    event.preventDefault();
    job = new AbortController();
    [runner.disabled, working.hidden] = [true, false];
    meter.removeAttribute("value");
    put(doing, "Starting…");
    put(output);
    try {
      const lines = stream("POST", `${fightPath(fightId)}/lab`, asked.job(), job.signal);
      for await (const { progress, result, error } of lines) {
        if (error) throw new Error(error);
        if (result) put(output, chart(result, output.clientWidth));
        if (!progress) continue;
        if (progress.total) meter.value = progress.done / progress.total;
        else meter.removeAttribute("value");
        put(doing, `${progress.done.toLocaleString()} ${progress.what}`);
      }
    } catch (problem) {
      const [tone, text] = job.signal.aborted ? ["faint", "Cancelled."] : ["prep-problem", reason(problem)];
      put(output, h("p", { class: tone, role: "alert" }, text));
    }
    [runner.disabled, working.hidden] = [false, true];
  }

  ask(asked);
  const form = h(
    "form",
    { class: "prep-stack", onsubmit: run },
    h("div", { class: "row" }, tabs),
    controls,
    h("div", { class: "row" }, runner, working),
  );
  dialog("Lab", form, output).addEventListener("close", () => job.abort());
}
