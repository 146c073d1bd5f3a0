// The API's reference, drawn from its OpenAPI description. It needs nothing from the internet.

import { headers, token, useToken } from "../api.js";
import { h, put } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {Record<string, any>} Spec Any part of the description. */

/** @type {Spec} */
const api = await (await fetch("/openapi.json")).json();

/** @param {Spec} schema */
const modelName = (schema) => schema.$ref.split("/").at(-1);

/** Backticks mark code. */
const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** @param {Spec | undefined} holder A request body or a response. */
const schemaOf = (holder) => holder?.content?.["application/json"]?.schema;

/**
 * @param {Spec} schema
 * @returns {Child[]}
 */
function typeOf(schema) {
  if (schema.$ref) {
    const name = modelName(schema);
    const onclick = () => document.getElementById(name)?.setAttribute("open", "");
    return [h("a", { href: `#${name}`, onclick }, name)];
  }
  if (schema.anyOf) return schema.anyOf.flatMap((/** @type {Spec} */ one) => [" or ", ...typeOf(one)]).slice(1);
  if (schema.enum) return [schema.enum.map((/** @type {unknown} */ one) => JSON.stringify(one)).join(" | ")];
  return schema.items ? ["list of ", ...typeOf(schema.items)] : [schema.type ?? "anything"];
}

/**
 * The least that a schema needs, to start a request from.
 * @param {Spec} schema
 * @returns {unknown}
 */
function sample(schema) {
  if (schema.$ref) return sample(api.components.schemas[modelName(schema)]);
  if (schema.examples ?? schema.enum) return (schema.examples ?? schema.enum)[0];
  if (schema.type !== "object") return { integer: 0, boolean: false, array: [] }[String(schema.type)] ?? "";
  /** @type {string[]} */
  const names = schema.required ?? [];
  return Object.fromEntries(names.map((name) => [name, sample(schema.properties[name])]));
}

/** @param {Child[][][]} rows */
function table(rows) {
  const cell = (/** @type {Child[]} */ content, /** @type {number} */ index) => h(index ? "td" : "th", {}, content);
  return h(
    "table",
    {},
    rows.map((row) => h("tr", {}, row.map(cell))),
  );
}

/** @param {Spec} field A parameter, or a model's property in the same shape. */
function fieldRow({ name, schema, required, description = schema.description }) {
  const usual = "default" in schema ? ` = ${JSON.stringify(schema.default)}` : "";
  const need = h("span", { class: "faint" }, required ? ", required" : usual);
  return [[h("code", {}, name)], [...typeOf(schema), need], prose(description)];
}

/**
 * @param {string} path
 * @param {Spec[]} parameters
 * @param {FormData} given
 */
function urlOf(path, parameters, given) {
  const value = (/** @type {string} */ name) => String(given.get(name));
  const query = parameters.filter((one) => one.in === "query" && value(one.name));
  const search = new URLSearchParams(query.map(({ name }) => [name, value(name)]));
  return `${path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(value(name)))}?${search}`;
}

/** @param {string} text */
function pretty(text) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

/** @param {Spec} route */
function trial({ method, path, parameters = [], requestBody }) {
  const schema = schemaOf(requestBody);
  const body = schema && h("textarea", { rows: 5, spellcheck: "false" }, JSON.stringify(sample(schema), null, 2));
  const output = h("pre", { role: "status", tabindex: 0 });
  let running = new AbortController();
  const stop = h("button", { type: "button", hidden: true, onclick: () => running.abort() }, "Stop");

  /** @param {SubmitEvent} event */
  async function send(event) {
    event.preventDefault();
    running.abort();
    running = new AbortController();
    const { signal } = running;
    stop.hidden = false;
    try {
      const url = urlOf(path, parameters, new FormData(form));
      const response = await fetch(url, { method, headers: headers(), body: body?.value, signal });
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      let text = "";
      for (let done = false; !done; ) {
        const chunk = await reader?.read();
        done = chunk?.done ?? true;
        text += chunk?.value ?? "";
        put(output, `${response.status} ${response.statusText}\n${done ? pretty(text) : text}`);
      }
    } catch (problem) {
      if (!signal.aborted) put(output, String(problem));
    }
    stop.hidden = signal === running.signal;
  }

  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { onsubmit: send },
    parameters.map((/** @type {Spec} */ { name, required }) => h("label", {}, name, h("input", { name, required }))),
    body && h("label", {}, "Body", body),
    h("div", { class: "row" }, h("button", { class: "primary" }, "Send"), stop),
    output,
  );
  return form;
}

/**
 * @param {Spec} route
 * @param {boolean} errors These are the same for every route, so the page lists them once.
 */
function responseRows(route, errors) {
  const wanted = Object.entries(route.responses).filter(([status]) => status.startsWith("2") !== errors);
  return wanted.map(([status, response]) => {
    const schema = schemaOf(response);
    return [[status], schema ? typeOf(schema) : [], prose(response.description)];
  });
}

/** @param {Spec} route */
function routeSection(route) {
  const [first, ...more] = (route.description ?? route.summary).split("\n\n");
  const body = schemaOf(route.requestBody);
  const responses = responseRows(route, false);
  const parts = [h("b", {}, route.method), h("code", {}, route.path), " ", h("span", { class: "faint" }, prose(first))];
  return h(
    "details",
    {},
    h("summary", {}, parts),
    more.map((/** @type {string} */ paragraph) => h("p", {}, prose(paragraph))),
    route.parameters && [h("h3", {}, "Parameters"), table(route.parameters.map(fieldRow))],
    body && [h("h3", {}, "Body"), ...typeOf(body)],
    [h("h3", {}, "Responses"), table(responses)],
    [h("h3", {}, "Try it"), trial(route)],
  );
}

/** @param {[string, Spec]} model */
function modelSection([id, { properties = {}, required = [] }]) {
  const fields = Object.entries(properties).map(([name, schema]) => ({
    name,
    schema,
    required: required.includes(name),
  }));
  return h("details", { id }, h("summary", {}, id), table(fields.map(fieldRow)));
}

/** @type {Spec[]} */
const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, route]) => ({ ...route, path, method: method.toUpperCase() })),
);
const tokenBox = h("input", {
  type: "password",
  autocomplete: "off",
  placeholder: "What follows #token= in your link",
});
tokenBox.value = token();
tokenBox.addEventListener("input", () => useToken(tokenBox.value.trim().replace(/^.*token=/, "")));

put(
  /** @type {HTMLElement} */ (document.querySelector("main")),
  h("nav", { class: "row" }, h("a", { href: "/" }, "Tussle"), "·", h("a", { href: "/openapi.json" }, "openapi.json")),
  h("h1", {}, "HTTP API ", h("small", { class: "faint" }, api.info.version)),
  h("p", {}, api.info.summary, prose(" Send `Authorization: Bearer TOKEN`. Calls tried here are real.")),
  h("label", {}, "This tab's token", tokenBox),
  [...new Set(routes.map(({ tags }) => tags?.[0]))].flatMap((tag) => [
    h("h2", {}, tag),
    ...routes.filter(({ tags }) => tags?.[0] === tag).map(routeSection),
  ]),
  h("h2", {}, "Errors"),
  table(responseRows(routes[0], true)),
  h("h2", {}, "Models"),
  Object.entries(api.components.schemas).map(modelSection),
);
