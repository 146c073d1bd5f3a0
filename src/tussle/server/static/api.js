// Calls to the server. They carry this tab's token: see seat.js.

/** The server's reason for not doing something. With no answer at all, the status is 0. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
    /** The name of the form's field that it is about, if that is known. */
    this.field = "";
  }
}

export const token = () => sessionStorage.getItem("token") ?? "";

/** @param {string} token */
export const useToken = (token) => sessionStorage.setItem("token", token);

export const headers = (bearer = token()) => ({
  Authorization: `Bearer ${bearer}`,
  "Content-Type": "application/json",
});

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function send(method, path, body, signal, bearer = token()) {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, { method, signal, headers: headers(bearer), body: content }).catch(() => {
    signal?.throwIfAborted();
    throw new Refusal(0, "The server cannot be reached.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(response.status, problem.detail);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  return response.status === 204 ? null : response.json();
}

/**
 * Whom a token stands for, if anybody.
 * @param {string} token
 * @returns {Promise<{role: "gm" | "player", fight: string | null, controls: string[], may_type_dice: boolean} | null>}
 */
export async function whoHas(token) {
  try {
    return await (await send("GET", "/api/me", undefined, undefined, encodeURIComponent(token))).json();
  } catch (problem) {
    if (problem instanceof Refusal && problem.status === 401) return null;
    throw problem;
  }
}

/**
 * Each JSON line of a streamed response, whether server-sent events or a lab job's.
 * @param {string} method
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(method, path, body, signal) {
  const reader = (await send(method, path, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line) yield JSON.parse(line.replace(/^data: /, ""));
  }
}

/**
 * Where a fight's public routes are, and its internal ones.
 * @param {string} fight
 */
export const routesOf = (fight) => ({
  api: `/api/fights/${encodeURIComponent(fight)}`,
  internal: `/internal/fights/${encodeURIComponent(fight)}`,
});

/**
 * @param {string} fight
 * @param {string} what
 * @returns {Promise<{filename: string, text: string}>}
 */
export const exported = (fight, what, side = "") =>
  call("GET", `${routesOf(fight).internal}/export?${new URLSearchParams({ what, side })}`);
