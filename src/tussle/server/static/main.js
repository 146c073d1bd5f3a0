// Chooses the page from the address: `#fight=ID`, `#build`, or else the start.

import { call, Refusal, useToken } from "./api.js";
import { h, put, toast } from "./dom.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const address = new URLSearchParams(location.hash.slice(1));
  const token = address.get("token");
  if (token) {
    // Out of the address bar, so that it is not shown to the table or copied by accident.
    useToken(token);
    address.delete("token");
    history.replaceState(null, "", `#${address}`);
  }
  try {
    const me = await call("GET", "/me");
    const fight = me.fight ?? address.get("fight");
    if (fight) await (await import("./table/table.js")).showTable(root, fight, me, signal);
    else if (address.has("build")) await (await import("./prepare/builder.js")).showBuilder(root, address, signal);
    else await (await import("./prepare/start.js")).showStart(root, signal);
  } catch (problem) {
    if (signal.aborted) return;
    const reason = problem instanceof Error ? problem.message : String(problem);
    const locked = problem instanceof Refusal && problem.status === 401;
    const advice = locked ? "Open the link that tussle serve printed, or ask your game master for a new one." : reason;
    const back = !locked && h("a", { href: "#" }, "Back to the start");
    put(root, h("main", { class: "notice" }, h("h1", {}, "Tussle"), h("p", {}, advice), back));
  }
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", ({ reason }) => reason?.name === "AbortError" || toast(reason));
route();
