// Asks the service. A refusal is thrown with the problems that it names.

import { waitForRelease } from "./pressing.js";
import { say } from "./words.js";

/** @import { Call, Conflict, GamePath, Problem, RecordPath, ServiceRequest, Transport, Values } from "./types.d.ts" */

/** @type {Transport} */
export let transport;

/** @param {Transport} chosen */
export function useTransport(chosen) {
  transport = chosen;
}

export class Refusal extends Error {
  /** @param {{ problems: Problem[] } | ({ problems: Problem[] } & Conflict)} answer */
  constructor(status, answer) {
    super(answer.problems.map((problem) => problem.message).join(" "));
    /** @type {number} 0 if the service was not reached. */
    this.status = status;
    this.problems = answer.problems;
    /** @type {Conflict | undefined} */
    this.conflict = "theirs" in answer ? answer : undefined;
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

/** @param {ServiceRequest} request */
export async function fetchBody(request) {
  const { status, body } = await transport.send(request).catch((error) => {
    throw error instanceof Refusal ? error : Refusal.saying(0, say("offline"));
  });
  if (status === 200) return body;
  if (!body.type.includes("json")) throw Refusal.saying(status, say(status === 413 ? "too_large" : "failed"));
  throw new Refusal(status, JSON.parse(await body.text()));
}

// An answer often redraws the screen, so it is held back while a control is being pressed.
/** @param {ServiceRequest} request */
export const fetchAnswer = (request) =>
  fetchBody(request)
    .then(async (body) => JSON.parse(await body.text()))
    .finally(waitForRelease);

/** @type {Call} The answer's type follows from the path. */
export const call = (path, /** @type {Values | undefined} */ values = undefined, method = values ? "POST" : "GET") =>
  fetchAnswer({ method, path, values });

/** @returns {GamePath} */
export const gamePath = (name) => `games/${encodeURIComponent(name)}`;

/** @type {(game: GamePath, part: string, index: number) => RecordPath} */
export const recordPath = (game, part, index) => `${game}/records/${encodeURIComponent(part)}/${index}`;

// The game that had this name before it was renamed or deleted.
/** @param {string} name */
export async function findFormerGame(name) {
  const { games, deleted = [] } = await call("start");
  const find = (entries) => entries.find((entry) => entry.former_names?.includes(name));
  return { renamed: find(games), deleted: find(deleted) };
}

// The name that a game has now, if it is still there.
/** @param {string} identity */
export async function findGameName(identity) {
  return identity && (await call("start")).games.find((game) => game.identity === identity)?.name;
}
