// The battle table: puts its parts on the page, for the game master or for a player.

import { call, fightPath } from "../api.js";
import { h, put, toast } from "../dom.js";
import { acceptDrops } from "../prepare/widgets.js";
import { actionMenu } from "./actions.js";
import { Board } from "./board.js";
import { commandLine } from "./composer.js";
import { Fight } from "./fight.js";
import { header } from "./header.js";
import { log } from "./log.js";
import { Outcomes } from "./outcomes.js";
import { promptCard } from "./prompt.js";
import { offerReinforcements } from "./reinforcing.js";
import { roster, turnCard } from "./roster.js";

/**
 * @param {HTMLElement} root
 * @param {string} fightId
 * @param {import("./types.js").Me} me
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export async function showTable(root, fightId, me, signal) {
  const fight = new Fight(fightId, me, await call("GET", fightPath(fightId), undefined, signal), signal);
  const board = new Board(fight);
  const outcomes = new Outcomes(fight, board);
  board.element.append(outcomes.element);
  const choosing = h("div", { class: "choosing" }, promptCard(fight), actionMenu(fight, outcomes));
  const battle = h(
    "main",
    { class: "battle" },
    header(fight),
    roster(fight),
    board.element,
    h("div", { class: "doing" }, turnCard(fight), choosing, commandLine(fight)),
    log(fight),
  );
  put(root, battle);
  if (fight.isGm) acceptDrops(battle, (file) => offerReinforcements(fight, file).catch(toast));
  document.title = `${fight.view.setup.title || "A fight"} · Tussle`;
  signal.addEventListener("abort", () => {
    document.title = "Tussle";
    for (const box of document.querySelectorAll("dialog")) box.close();
  });
  fight.view.notices.forEach(toast);
  fight.follow();
}
