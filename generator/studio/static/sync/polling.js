// Asks again and again whether the game has changed.

import { Refusal } from "../api.js";
import { pause } from "../dom.js";

const POLL_MS = 1000;

/**
 * Goes on after any error. A refusal only means that the service is away. Other errors are reported, but not again
 * until a poll has succeeded, since a lasting fault would otherwise be reported every second.
 * @param {() => Promise<unknown>} poll
 * @param {(error: unknown) => void} report
 */
export async function keepPolling(poll, report) {
  let isReported = false;
  for (;;) {
    await pause(POLL_MS);
    try {
      await poll();
      isReported = false;
    } catch (error) {
      if (error instanceof Refusal || isReported) continue;
      isReported = true;
      report(error);
    }
  }
}
