// The outbox, against a service whose every answer the test gives.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { useTransport } from "../../../generator/studio/static/api.js";

const ROWS = [
  { title: "Knoten", text: "eins" },
  { title: "Feuer", text: "zwei" },
];
const LOCKED = { problems: [{ code: "file.unwritable", message: "locked" }] };
const INVALID = { problems: [{ message: "invalid" }] };

let outbox;
let requests;
let tabs = 0;

const setGlobal = (name, value) => Object.defineProperty(globalThis, name, { value, configurable: true });
// Reading a Blob takes turns of the event loop, so the answers have only what api.js uses of one.
const asBody = (json) => ({ type: "application/json", text: async () => JSON.stringify(json) });
const flush = () => new Promise(setImmediate);

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

async function openTab() {
  requests = [];
  outbox = await import(`../../../generator/studio/static/sync/outbox.js?${++tabs}`);
}

beforeEach(async () => {
  setGlobal("localStorage", new Storage());
  setGlobal("navigator", {});
  setGlobal("location", { pathname: "/nord/studio/index.html" });
  setGlobal("window", new EventTarget());
  useTransport({ send: (request) => new Promise((resolve) => requests.push({ ...request, resolve })) });
  await openTab();
  mock.timers.enable({ apis: ["setTimeout"] });
});

afterEach(() => mock.timers.reset());

const see = (index, cells) => ({ cells: { ...ROWS[index], ...cells }, records: ROWS.length });

const change = (index, values, part = "cards") => ({ part, index, seen: see(index), run: `${part}${index}`, values });

const edit = (...changes) => ({ game: "quiz", identity: "a", changes, place: "", profile: "home", isClick: false });

const sent = (name) => JSON.parse(requests[0].values[name]);

async function answer(status, json) {
  requests.shift().resolve({ status, body: asBody(json) });
  await flush();
}

const confirm = (index, cells, others = []) => answer(200, { index, seen: see(index, cells), others });

test("keys that are typed during a save go out as one edit, based on what was saved", async () => {
  for (const title of ["S", "Se", "Seil"]) outbox.post(edit(change(0, { title })));
  assert.equal(requests.length, 1);
  await confirm(0, { title: "S" });
  assert.deepEqual([sent("values"), sent("seen")], [{ title: "Seil" }, see(0, { title: "S" })]);
  await confirm(0, { title: "Seil" });
  assert.deepEqual([outbox.edits, requests, Object.keys(localStorage)], [[], [], []]);
});

test("every click is sent", () => {
  for (const cells of ["a", "b", "c"]) outbox.post({ ...edit(change(0, { cells })), isClick: true });
  assert.equal(outbox.edits.length, 3);
});

test("a waiting field is still compared with what the user saw in it", async () => {
  outbox.post(edit(change(0, { title: "Seil" })));
  outbox.post(edit(change(0, { text: "1" })));
  await confirm(0, { title: "Seil", text: "changed outside" });
  assert.deepEqual(sent("seen").cells, { title: "Seil", text: "eins" });
});

test("several fields and records go in one request, and waiting edits follow each record", async () => {
  outbox.post(edit(change(0, { title: "Seil", text: "1" }), change(1, { text: "2" })));
  outbox.post(edit(change(1, { text: "22" })));
  assert.deepEqual(sent("values"), { title: "Seil", text: "1" });
  assert.deepEqual(sent("others"), [change(1, { text: "2" })]);
  await confirm(0, {}, [{ index: 5, seen: see(1, { text: "2" }) }]);
  assert.equal(requests[0].path, "games/quiz/records/cards/5");
  assert.equal(sent("seen").cells.text, "2");
});

test("an edit replaces a waiting one only if it has the same fields and overtakes no other", () => {
  const both = (text) => edit(change(0, { text }), change(1, { text }));
  outbox.post(edit(change(0, { group: "in flight" }, "-look")));
  for (const next of [both("a"), both("b"), edit(change(1, { text: "c" })), both("d")]) outbox.post(next);
  assert.deepEqual(
    outbox.edits.slice(1).map(({ changes }) => changes[0].values.text),
    ["b", "c", "d"],
  );
});

test("a conflict waits for the user, and keeping one's own overwrites only the field that was shown", async () => {
  outbox.post(edit(change(0, { text: "1" }), change(1, { title: "Glut", text: "2" })));
  const seen = see(1, { title: "Asche", text: "II" });
  await answer(409, { problems: [], position: 1, field: "title", theirs: "Asche", index: 3, seen });
  mock.timers.tick(60_000);
  assert.equal(requests.length, 0);
  outbox.overwriteTheirs(outbox.edits[0]);
  const [other] = sent("others");
  assert.deepEqual([other.index, other.seen.cells], [3, { title: "Asche", text: "zwei" }]);
});

test("a locked table holds back its own edits and those behind them, and is tried again", async () => {
  outbox.post(edit(change(0, { text: "1" })));
  outbox.post(edit(change(0, { text: "both" }, "events"), change(1, { text: "both" })));
  outbox.post(edit(change(1, { text: "later" }, "events")));
  outbox.post(edit(change(0, { text: "free" }, "rules")));
  await answer(422, LOCKED);
  assert.deepEqual(sent("values"), { text: "free" });
  await confirm(0);
  assert.equal(requests.length, 0);
  mock.timers.tick(3000);
  assert.deepEqual(sent("values"), { text: "1" });
});

test("a refused value stays, unless it has been typed over", async () => {
  for (const count of ["x", "xy"]) outbox.post(edit(change(0, { count })));
  await answer(422, INVALID);
  await answer(422, INVALID);
  assert.deepEqual(
    outbox.edits.map(({ changes, refusal }) => [changes[0].values, refusal.isTemporary]),
    [[{ count: "xy" }, false]],
  );
});

test("an edit is not taken for one of the card that now has its number", () => {
  const waiting = edit(change(0, { text: "1" }));
  const form = { run: "another", part: "cards", index: 0 };
  assert.ok(outbox.findChange(waiting, waiting, { ...form, seen: see(0) }));
  assert.ok(!outbox.findChange(waiting, waiting, { ...form, seen: see(1) }));
});

test("an edit follows a game that was renamed", async () => {
  outbox.post(edit(change(0, { text: "1" })));
  await answer(404, INVALID);
  await answer(200, { games: [{ name: "renamed", identity: "a" }] });
  assert.equal(requests[0].path, "games/renamed/records/cards/0");
});

test("the next tab sends what a closed one left", async () => {
  outbox.post(edit(change(0, { text: "1" }), change(1, { text: "2" })));
  await answer(422, INVALID);
  const [notes] = Object.values(localStorage);
  setGlobal("localStorage", Object.assign(new Storage(), { "spielpresse-outbox-2:closed": notes }));
  await openTab();
  outbox.resume();
  assert.deepEqual([sent("values"), sent("others")], [{ text: "1" }, [change(1, { text: "2" })]]);
  assert.equal(localStorage.getItem("spielpresse-outbox-2:closed"), null);
});

test("notes in format 1 are taken over, and noted again until they are saved", async () => {
  localStorage.setItem(
    "spielpresse-outbox-1:closed",
    `[{"game":"quiz","identity":"a","part":"cards","index":1,"seen":{"cells":{"title":"Feuer","text":"zwei"},"records":2},
      "field":"text","value":"neu","run":"r","place":"Quiz · Feuer · Text","profile":"home","isClick":false,
      "refusal":{"problems":[],"mayPass":true,"isGone":false}}]`,
  );
  outbox.resume();
  assert.equal(requests[0].path, "games/quiz/records/cards/1");
  assert.deepEqual([sent("values"), sent("seen")], [{ text: "neu" }, see(1)]);
  assert.match(Object.keys(localStorage).join(), /^spielpresse-outbox-2@\/nord\/studio\/:\w+$/);
  await confirm(1, { text: "neu" });
  assert.deepEqual(Object.keys(localStorage), []);
});

test("leaving the page is questioned only if the edits could not be noted", () => {
  const mayLeave = () => window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  outbox.resume();
  mock.method(Storage.prototype, "setItem", () => assert.fail("the storage is full"), { times: 1 });
  outbox.post(edit(change(0, { text: "1" })));
  assert.ok(!mayLeave());
  outbox.post(edit(change(0, { text: "12" })));
  assert.ok(mayLeave());
});
