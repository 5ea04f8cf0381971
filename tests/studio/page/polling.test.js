import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../../generator/studio/static/api.js";
import { keepPolling } from "../../../generator/studio/static/sync/polling.js";

test("polling goes on after any error, and reports a lasting fault once", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout"] });
  const errors = [Refusal.saying(0, "away"), new Error("first"), new Error("again"), null, new Error("second")];
  const reported = [];
  async function poll() {
    const error = errors.shift();
    if (error) throw error;
  }
  keepPolling(poll, ({ message }) => reported.push(message));
  for (let second = 0; second < 5; second++) {
    mock.timers.tick(1000);
    await new Promise(setImmediate);
  }
  assert.deepEqual(reported, ["first", "second"]);
});
