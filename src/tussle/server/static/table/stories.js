// The log's entries, gathered into one story for each command.

/** @import { Entry } from "./types.js" */
/** @typedef {Entry & {first: number, undone: boolean}} Story One command, with all of its pauses. */

/** @param {Entry[]} entries */
export function stories(entries) {
  /** @type {Story[][]} */
  const [all, done, undone] = [[], [], []];
  /** @type {Entry["events"]} Why the story that comes next is told again. */
  let preface = [];
  for (const entry of entries) {
    const last = all.at(-1);
    const paused = last?.kind === "pause" && !last.undone ? last : null;
    if (entry.kind === "undo") {
      const story = paused ?? done.pop();
      const makesWay = entry.command !== "" && entry.command !== "undo"; // for another version of the same command
      if (makesWay) preface = entry.command.startsWith("add ") ? entry.events : [];
      if (story && makesWay) all.splice(all.indexOf(story), 1);
      else if (story) Object.assign(story, { undone: true, revision: entry.revision });
      if (story && !paused && !makesWay) undone.push(story);
    } else if (entry.kind === "redo") {
      const story = undone.pop();
      if (story) done.push(Object.assign(story, { undone: false, revision: entry.revision }));
    } else {
      const events = [...(paused?.events ?? preface), ...entry.events.filter(({ text }) => text)];
      const story = Object.assign(paused ?? { first: entry.revision, undone: false }, entry, { events });
      if (!paused) all.push(story);
      if (entry.kind === "command") done.push(story);
      preface = [];
    }
  }
  return all;
}

/**
 * The command that is paused, or else the one that an undo would take back.
 * @param {Entry[]} entries
 */
export const latestStory = (entries) => stories(entries).findLast(({ undone, kind }) => !undone && kind !== "start");
