// One fight as this page knows it: the latest view, the log, the chosen target, and the way to change them.

import { call, fightPath, Refusal, requestId, stream } from "../api.js";
import { toast } from "../dom.js";

/** @import { Entry, Me, Update } from "./types.js" */
/** @typedef {"view" | "target" | "connection"} Change */

const RETRY_MS = 1000;

export class Fight {
  /** @type {Map<number, Entry>} */
  #entries = new Map();
  #changes = new EventTarget();
  #writingAt = -1;
  /** @type {"live" | "lost" | "revoked"} */
  connection = "live";
  target = "";

  /**
   * @param {string} id
   * @param {Me} me
   * @param {Update} first
   * @param {AbortSignal} signal
   */
  constructor(id, me, first, signal) {
    this.id = id;
    this.me = me;
    this.signal = signal;
    this.view = first.view;
    for (const entry of first.entries) this.#entries.set(entry.revision, entry);
    this.target = this.#likelyTarget();
  }

  get isGm() {
    return this.me.role === "gm";
  }

  /** Whether the active creature is ours, and no prompt is in the way. */
  get mayAct() {
    return !this.view.prompt && this.controls(this.view.state.turn);
  }

  get entries() {
    return [...this.#entries.values()].sort((one, other) => one.revision - other.revision);
  }

  get ownDice() {
    return sessionStorage.getItem(`own-dice/${this.id}`) === "true";
  }

  set ownDice(on) {
    sessionStorage.setItem(`own-dice/${this.id}`, String(on));
  }

  /** @param {string} who */
  controls(who) {
    return this.isGm || this.me.controls.includes(who);
  }

  /** @param {string} who */
  name(who) {
    return this.view.setup.combatants[who]?.name ?? who;
  }

  /**
   * Draw now, and again after each of these changes.
   * @param {Change[]} changes
   * @param {() => void} draw
   */
  watch(changes, draw) {
    for (const change of changes) this.#changes.addEventListener(change, draw, { signal: this.signal });
    draw();
  }

  /** @param {string} who */
  aimAt(who) {
    if (who === this.target || !this.view.state.order.includes(who)) return;
    this.target = who;
    this.#announce("target");
  }

  /**
   * @param {string} method
   * @param {string} path Under the fight's own.
   * @param {unknown} [body]
   */
  ask(method, path, body, signal = this.signal) {
    return call(method, fightPath(this.id) + path, body, signal);
  }

  /** @param {string} command */
  submit(command, complain = toast) {
    return this.#write("/commands", { command, own_dice: this.ownDice }, complain);
  }

  /** @param {string} answer */
  answer(answer) {
    return this.#write("/answer", { answer }, toast);
  }

  /**
   * @param {string} who
   * @param {boolean} always
   */
  async askForDice(who, always) {
    const others = this.view.own_dice.filter((one) => one !== who);
    this.#take(await this.ask("PATCH", "/settings", { own_dice: always ? [...others, who] : others }));
  }

  /** Take the server's updates until the page is left, reconnecting whenever they stop. */
  async follow() {
    while (!this.signal.aborted) {
      try {
        const path = `${fightPath(this.id)}/events?since=${this.#lastUnbroken()}`;
        for await (const update of stream("GET", path, undefined, this.signal)) {
          this.#connect("live");
          this.#take(update);
        }
      } catch (problem) {
        if (problem instanceof Refusal && problem.status === 401) return this.#connect("revoked");
      }
      this.#connect("lost");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** A write's reply can run ahead of the stream, and leave a gap in the log. */
  #lastUnbroken() {
    return this.entries.find(({ revision }) => !this.#entries.has(revision + 1))?.revision ?? -1;
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {(problem: unknown) => void} complain
   * @returns {Promise<boolean>} Whether it was done.
   */
  async #write(path, body, complain) {
    const { revision } = this.view;
    if (this.#writingAt === revision) return false; // a double click
    this.#writingAt = revision;
    try {
      this.#take(await this.ask("POST", path, { ...body, revision, request: requestId() }));
      return true;
    } catch (problem) {
      if (!this.signal.aborted) complain(problem instanceof TypeError ? "The server cannot be reached." : problem);
      return false;
    } finally {
      if (this.#writingAt === revision) this.#writingAt = -1;
    }
  }

  /** @param {Update} update */
  #take({ view, entries }) {
    const [before, known] = [this.view, this.#entries.size];
    for (const entry of entries) this.#entries.set(entry.revision, entry);
    if (view.revision >= before.revision) this.view = view;
    if (known === this.#entries.size && JSON.stringify(before) === JSON.stringify(this.view)) return;
    const { turn, order } = this.view.state;
    if (turn !== before.state.turn || !order.includes(this.target)) this.target = this.#likelyTarget();
    this.#announce("view");
  }

  /** Whoever shares a hold with the active creature, or else the nearest of another side. */
  #likelyTarget() {
    const { setup, state } = this.view;
    const hold = state.holds.find(({ holder, target }) => holder === state.turn || target === state.turn);
    if (hold) return hold.holder === state.turn ? hold.target : hold.holder;
    const [x, y] = state.combatants[state.turn].at;
    const away = (/** @type {string} */ who) =>
      Math.hypot(state.combatants[who].at[0] - x, state.combatants[who].at[1] - y);
    const foes = state.order.filter((who) => setup.combatants[who].side !== setup.combatants[state.turn].side);
    return foes.sort((one, other) => away(one) - away(other))[0] ?? state.turn;
  }

  /** @param {Fight["connection"]} connection */
  #connect(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.#announce("connection");
  }

  /** @param {Change} change */
  #announce(change) {
    this.#changes.dispatchEvent(new Event(change));
  }
}
