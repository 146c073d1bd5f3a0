// Chooses the page from the address: `#fight=ID`, `#build`, or else the start.

import { call, Refusal, useToken } from "./api.js";
import { toast } from "./ui/dialogs.js";
import { h, put } from "./ui/dom.js";
import { ignoreSecondPresses } from "./ui/presses.js";
import { reason } from "./ui/words.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let leaving = new AbortController();

async function route() {
  leaving.abort();
  for (const box of document.querySelectorAll("dialog")) box.close();
  scrollTo(0, 0);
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
    const me = await call("GET", "/api/me");
    const fight = me.fight ?? address.get("fight");
    if (fight) await (await import("./table/table.js")).showTable(root, fight, me, signal);
    else if (address.has("build")) await (await import("./builder/builder.js")).showBuilder(root, address, signal);
    else await (await import("./start/start.js")).showStart(root, signal);
  } catch (problem) {
    if (signal.aborted) return;
    const locked = problem instanceof Refusal && problem.status === 401;
    const advice = locked
      ? "Open the link that tussle serve printed, or ask your game master for a new one."
      : reason(problem);
    const back = !locked && h("a", { href: "#" }, "Back to the start");
    put(root, h("main", { class: "notice" }, h("h1", {}, "Tussle"), h("p", {}, advice), back));
  }
}

addEventListener("hashchange", route);
addEventListener("unhandledrejection", (event) => {
  const abandoned = event.reason?.name === "AbortError";
  if (!abandoned) toast(event.reason);
  if (abandoned || event.reason instanceof Refusal) event.preventDefault(); // neither is a fault of the page's
});
ignoreSecondPresses();
route();
