import assert from "node:assert/strict";
import { test } from "node:test";
import { oneEntryPerGesture } from "../../rbf_ui/player/web/history.js";

function setUp() {
  const [entries, listeners] = [["start"], {}];
  const history = {
    pushState: (state, title, url) => entries.push(url),
    replaceState: (state, title, url) => entries.splice(-1, 1, url),
  };
  oneEntryPerGesture({ history, addEventListener: (name, heard) => (listeners[name] = heard) });
  return { entries, user: listeners, go: (url) => history.pushState({}, "", url) };
}

test("a link that the page fills in takes no entry of its own", () => {
  const { entries, go } = setUp();
  go("filled");
  assert.deepEqual(entries, ["filled"]);
});

test("a page switch takes one entry, though its address changes twice", () => {
  const { entries, user, go } = setUp();
  user.pointerup();
  user.click();
  go("page");
  go("page?settings");
  assert.deepEqual(entries, ["start", "page?settings"]);
});

test("quick and held arrow keys are one gesture, and each press of a clicker is one", () => {
  const { entries, user, go } = setUp();
  const press = (key, timeStamp, repeat = false) => {
    user.keydown({ key, timeStamp, repeat });
    go(`${key} ${timeStamp}`);
  };
  for (const ms of [0, 200, 400]) press("ArrowRight", ms);
  press("ArrowRight", 1400, true);
  press("ArrowLeft", 5000);
  for (const ms of [5100, 5200]) press("PageDown", ms);
  const expected = ["start", "ArrowRight 1400", "ArrowLeft 5000", "PageDown 5100", "PageDown 5200"];
  assert.deepEqual(entries, expected);
});

test("going back never destroys the way forward", () => {
  const { entries, user, go } = setUp();
  user.click();
  user.popstate();
  go("rewritten");
  assert.equal(entries.length, 1);
});
