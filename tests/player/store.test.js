import assert from "node:assert/strict";
import { test } from "node:test";
import { recentEvents } from "../../rbf_ui/player/web/events.js";
import { obeyStore, retellStore } from "../../rbf_ui/player/web/store.js";

const APP = "rbf-playground:";
let sessions = 0;

/** A new session in a browser that holds some texts, and has room for none over 20 characters. */
function setUp(held = {}) {
  const storage = Object.create({
    getItem: (key) => storage[key],
    removeItem: (key) => delete storage[key],
    setItem(key, text) {
      if (text.length > 20) throw new DOMException("full", "QuotaExceededError");
      storage[key] = text;
    },
  });
  for (const [key, text] of Object.entries(held)) storage[APP + key] = text;
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  const [replies, blank] = [[], { session: ++sessions, writes: [], asks: {}, waits: [] }];
  const obey = (order) => obeyStore({ ...blank, ...order }, (told) => replies.push(told));
  return { storage, replies, obey };
}

test("a write that travels again does not undo another tab's", () => {
  const { storage, replies, obey } = setUp();
  obey({ writes: [[1, "a/1", "mine"]] });
  assert.equal(storage[`${APP}a/1`], "mine");
  storage[`${APP}a/1`] = "theirs";
  obey({ writes: [[1, "a/1", "mine"]] });
  assert.deepEqual([storage[`${APP}a/1`], replies], ["theirs", []]);
});

test("a prefix is told once for each time that it is asked, and if empty only when awaited", () => {
  const { replies, obey } = setUp({ "a/1": "x", "b/1": "y" });
  for (const count of [1, 1, 2, 1]) obey({ asks: { "a/": count } });
  obey({ asks: { "c/": 1 } });
  obey({ asks: { "d/": 1 }, waits: ["d/"] });
  const told = replies.map(({ items }) => items);
  assert.deepEqual(told, [{ "a/1": "x" }, { "a/1": "x" }, {}]);
});

test("a text with no room is named, and the old one stays", () => {
  const { storage, replies, obey } = setUp({ "a/1": "old" });
  obey({ writes: [[1, "a/1", "x".repeat(21)]] });
  assert.deepEqual([storage[`${APP}a/1`], replies[0].refused], ["old", ["a/1"]]);
});

test("removing a prefix takes all under it, and removing a key only that key", () => {
  const { storage, obey } = setUp({ "a/1": "", "a/2": "", "b/1": "", "b/12": "" });
  obey({ writes: [[1, "a/", null]] });
  obey({ writes: [[2, "b/1", null]] });
  assert.deepEqual(Object.keys(storage), [`${APP}b/12`]);
});

test("blocked storage is told once", () => {
  const { replies, obey } = setUp();
  Object.defineProperty(globalThis, "localStorage", { value: null, configurable: true });
  obey({ asks: { "a/": 1 } });
  obey({ asks: { "a/": 2 } });
  assert.deepEqual(replies, [{ blocked: true }]);
});

test("another tab's change is told only to a page that waits for it", () => {
  const { replies } = setUp({ "a/1": "x" });
  const reply = ({ items }) => replies.push(items);
  for (const key of [`${APP}b/1`, "a/1", `${APP}a/1`]) retellStore({ waits: ["a/"] }, key, reply);
  assert.deepEqual(replies, [{ "a/1": "x" }]);
});

test("quick events travel again in order, but not after 3 s or to a new session", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1e6 });
  const send = (name) => recentEvents({ name }).map((it) => `${it.name} ${it.id - 1e6}`);
  send("answer");
  assert.deepEqual(send("next"), ["answer 0", "next 1"]);
  t.mock.timers.tick(4000);
  assert.deepEqual(send("back"), ["back 4000"]);
  setUp().obey({});
  t.mock.timers.tick(1);
  assert.deepEqual(send("store"), ["store 4001"]);
});
