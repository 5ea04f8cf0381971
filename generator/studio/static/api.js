// Asks the service. A refusal is thrown with the problems that it names.

import { h } from "./dom.js";
import { say } from "./words.js";

/** @import { Carrier, Problem, Question, Values } from "./types.d.ts" */

const DOWNLOAD_LIFE_MS = 60_000;

/** @type {Carrier} */
export let carrier;

/** @param {Carrier} chosen */
export function useCarrier(chosen) {
  carrier = chosen;
}

export class Refusal extends Error {
  /** @param {{ problems: Problem[] }} answer */
  constructor(status, answer) {
    const { problems, ...details } = answer;
    super(problems.map((problem) => problem.message).join(" "));
    this.status = status;
    this.problems = problems;
    this.details = details;
  }

  static saying(status, message) {
    return new Refusal(status, { problems: [{ level: "error", message }] });
  }
}

// For a `catch` that handles refusals and nothing else.
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {Question} question */
export async function fetched(question) {
  const { status, body } = await carrier.send(question).catch((error) => {
    throw error instanceof Refusal ? error : Refusal.saying(0, say("offline"));
  });
  if (status === 200) return body;
  if (!body.type.includes("json")) throw Refusal.saying(status, say(status === 413 ? "too_large" : "failed"));
  throw new Refusal(status, JSON.parse(await body.text()));
}

/** @param {Values} [values] */
export async function call(path, values, method = values ? "POST" : "GET") {
  return JSON.parse(await (await fetched({ method, path, values })).text());
}

export const gamePath = (name) => `games/${encodeURIComponent(name)}`;

// The name that a game has now, if it is still there.
export async function nameOf(identity) {
  return identity && (await call("start")).games.find((game) => game.identity === identity)?.name;
}

// Fetched first, so that a failure is told and not saved as the file.
export async function download(path, name) {
  const href = URL.createObjectURL(await fetched({ method: "GET", path }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
