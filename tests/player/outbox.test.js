import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../rbf_ui/player/web/outbox.js";

/** An outbox on a clock that the test turns, and the requests that it has made. */
function setUp({ mock }) {
  mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1e6 });
  const [server, requests] = [{ away: false, busy: false, waitedFor: false }, []];
  const outbox = new Outbox(server, (waiting) => (server.waitedFor = waiting));
  outbox.send = (events) => requests.push(events);
  const wait = (ms) => mock.timers.tick(ms);
  const answer = (ms) => (wait(ms), outbox.seen(requests.at(-1).at(-1).id));
  const sent = () => requests.map((events) => events.map(({ name }) => name).join("+"));
  return { outbox, server, wait, answer, sent };
}

test("one preview is in flight, and only the newest follows it", (t) => {
  const { outbox, answer, sent } = setUp(t);
  for (const name of "abc") outbox.pass({ name });
  assert.deepEqual(sent(), ["a"]);
  answer(100);
  assert.deepEqual(sent(), ["a", "c"]);
  answer(100);
  assert.deepEqual(sent(), ["a", "c"]);
});

test("a fast server gets between 12 and 20 previews a second", (t) => {
  const { outbox, answer, sent } = setUp(t);
  for (let ms = 0; ms < 1000; ms += 5) {
    outbox.pass({ name: "a" });
    answer(5);
  }
  assert.ok(sent().length >= 12 && sent().length <= 20, String(sent().length));
});

test("no preview follows the release", (t) => {
  const { outbox, answer, wait, sent } = setUp(t);
  outbox.pass({ name: "a" });
  outbox.pass({ name: "b" });
  outbox.report({ name: "end" });
  answer(100);
  wait(10_000);
  assert.deepEqual(sent(), ["a", "end"]);
});

test("a slow server gets releases alone, until it has answered one quickly", (t) => {
  const { outbox, answer, sent } = setUp(t);
  for (const name of "abcd") {
    outbox.pass({ name });
    answer(400);
  }
  outbox.report({ name: "end" });
  answer(400);
  outbox.pass({ name: "e" });
  outbox.report({ name: "end" });
  assert.deepEqual(sent(), ["a", "b", "end", "end"]);
  answer(50);
  outbox.pass({ name: "f" });
  assert.equal(sent().at(-1), "f");
});

test("what Python has not seen travels again, but not to a server that is busy", (t) => {
  const { outbox, server, answer, wait, sent } = setUp(t);
  outbox.report({ name: "a" });
  outbox.report({ name: "b" });
  server.busy = true;
  wait(1500);
  assert.deepEqual(sent(), ["a", "a+b"]);
  server.busy = false;
  wait(1500);
  answer(10);
  outbox.report({ name: "c" });
  assert.deepEqual(sent(), ["a", "a+b", "a+b", "c"]);
});

test("work waits for a server that is away, however long", (t) => {
  const { outbox, server, answer, wait, sent } = setUp(t);
  const onSeen = t.mock.fn();
  server.away = true;
  outbox.report({ name: "stroke" }, onSeen);
  for (let minute = 0; minute < 60; minute++) wait(60_000);
  assert.deepEqual([sent(), server.waitedFor], [[], true]);
  server.away = false;
  outbox.seen(0); // a new session
  wait(1500);
  assert.deepEqual([sent(), onSeen.mock.callCount()], [["stroke"], 0]);
  answer(10);
  assert.deepEqual([outbox.pending, server.waitedFor, onSeen.mock.callCount()], [false, false, 1]);
});
