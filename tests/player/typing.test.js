import assert from "node:assert/strict";
import { test } from "node:test";
import * as typing from "../../rbf_ui/player/web/typing.js";

/** A page with one box. `redraw` gives a new box, as after a restart of the server. */
function setUp({ mock }, dataset = { eager: "" }) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const page = { sent: [], app: { dataset: {} }, wait: (ms) => mock.timers.tick(ms) };
  globalThis.document = { querySelector: () => page.app, querySelectorAll: () => [page.box] };
  const requestSubmit = () => (typing.onSent(page.box), page.sent.push(page.box.value));
  page.echo = (defaultValue) => typing.settleDrafts([Object.assign(page.box, { defaultValue })]);
  page.redraw = () => {
    page.box = { id: "box", value: "", isConnected: true, form: { dataset, requestSubmit } };
    page.echo("");
  };
  page.type = (value) => typing.onTyping(Object.assign(page.box, { value }));
  typing.dropDrafts();
  page.redraw();
  return page;
}

test("an eager box is sent at a pause, and stays a draft until Python repeats it", (t) => {
  const page = setUp(t);
  page.type("a");
  page.wait(300);
  page.type("ab");
  page.wait(1000);
  page.type("abc");
  page.echo("ab");
  assert.deepEqual([page.sent, typing.hasDraft(page.box)], [["ab"], true]);
  page.echo("abc");
  assert.equal(typing.hasDraft(page.box), false);
});

test("a draft comes back after a restart, and is sent only if its form is eager", (t) => {
  const dataset = {};
  const page = setUp(t, dataset);
  page.app.dataset.testConnectionState = "PINGING_SERVER";
  page.type("0.25");
  typing.onSent(page.box);
  typing.dropDrafts();
  page.redraw();
  assert.deepEqual([page.box.value, page.sent], ["0.25", []]);
  dataset.eager = "";
  page.redraw();
  assert.deepEqual(page.sent, ["0.25"]);
});

test("a draft does not follow to another card", (t) => {
  const page = setUp(t);
  page.type("mine");
  typing.dropDrafts();
  page.redraw();
  page.wait(1000);
  assert.deepEqual([page.box.value, page.sent], ["", []]);
});

test("a download waits for the last words", (t) => {
  const [page, button] = [setUp(t), { click: t.mock.fn() }];
  page.type("last");
  typing.holdDownload({ target: { closest: () => button }, stopPropagation() {} });
  page.echo("");
  assert.deepEqual([page.sent, button.click.mock.callCount()], [["last"], 0]);
  page.echo("last");
  assert.equal(button.click.mock.callCount(), 1);
});
