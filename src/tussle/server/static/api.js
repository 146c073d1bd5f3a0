// The HTTP API. The token comes from the link, and stays with this tab.

/** The server's reason for not doing something. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** @param {string} token */
export const useToken = (token) => sessionStorage.setItem("token", token);

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const response = await fetch(`/api${path}`, {
    method,
    signal,
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}`, "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(response.status, problem.detail);
}

/**
 * @param {string} method
 * @param {string} path Under `/api`.
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, signal) {
  const response = await send(method, path, body, signal);
  return response.status === 204 ? null : response.json();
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

/** An id for a write. `randomUUID` is missing on plain HTTP, which a local network uses. */
export const requestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} fight */
export const fightPath = (fight) => `/fights/${encodeURIComponent(fight)}`;
