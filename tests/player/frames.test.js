import assert from "node:assert/strict";
import { test } from "node:test";
import { opacityOf } from "../../rbf_ui/player/web/pens.js";
import { spelled, spotAt } from "../../rbf_ui/player/web/spots.js";
import { differs, sample, textAt } from "../../rbf_ui/player/web/tracks.js";

const arrayOf = (shape, ...values) => ({ shape, values: Float32Array.from(values) });
const arrays = {
  growing: arrayOf([3, 2], 0, 0, 10, -20, 30, -60),
  places: arrayOf([2], 100, 140),
  items: arrayOf([2], 4, 5),
};
const track = { frames: { array: "growing" }, blend: true, at: null };
const at = (property, position) => [...sample(property, arrays, position)];

test("tracks glide or jump between their key frames, and stay on the last", () => {
  assert.deepEqual(at(track, 1.5), [20, -40]);
  assert.deepEqual(at({ ...track, blend: false }, 1.5), [30, -60]);
  assert.deepEqual(at({ ...track, at: [0, 10, 50] }, 20), [15, -30]);
  assert.deepEqual(at(track, 99), [30, -60]);
});

test("texts belong to the frame that is being approached", () => {
  const shown = [0, 0.1, 1, 7].map((position) => textAt(["a", "b", "c"], position));
  assert.deepEqual(shown, ["a", "b", "b", "c"]);
});

test("a layer is stale only if something in it has changed", () => {
  const jumping = { x: { ...track, blend: false } };
  const layers = [{ x: track }, { inside: { x: track } }, jumping, { texts: [["a", "b"]] }];
  const stale = (from, to) => layers.map((layer) => differs(layer, arrays, from, to));
  assert.deepEqual(stale(0, 0.5), [true, true, true, true]);
  assert.deepEqual(stale(0.5, 0.6), [true, true, false, false]);
  assert.deepEqual(stale(2, 3), [false, false, false, false]);
});

test("a lit item dims the others, and reveals what is its own", () => {
  const [plain, secret] = [{ opacity: 0.5 }, { opacity: 0.5, reveal: true }];
  assert.equal(opacityOf(plain, 0, null), 0.5);
  assert.equal(opacityOf(plain, 0, 0), 1);
  assert.ok(opacityOf(plain, 1, 0) < 0.1);
  assert.equal(opacityOf(plain, -1, 0), 0.5);
  assert.deepEqual(
    [null, 1, 0].map((lit) => opacityOf(secret, 0, lit)),
    [0, 0, 1],
  );
});

test("a center wins over a ring through it, and its tip has a real frame's numbers", () => {
  const tips = { texts: ["Unit \ue000: \ue001"], numbers: track };
  const shared = { x: { array: "places" }, y: 0, items: { array: "items" }, color: 0, tips };
  const layers = [
    { kind: "marks", ...shared },
    { kind: "rings", rx: 40, ry: 40, ...shared },
  ];
  const frame = { arrays, position: 0.5, view: { x: (x) => x, y: (y) => -y } };
  assert.equal(spotAt(layers, frame, 140, 0).tip(frame), "Unit 6: −20");
  assert.equal(spotAt(layers, frame, 61, 0).item, 4);
  assert.equal(spotAt(layers, frame, 80, 0), null);
  assert.equal(spotAt([{ ...layers[0], color: -1 }], frame, 140, 0), null);
});

test("numbers are written as Python writes them", () => {
  const values = [0, 0.5, -1.2345, 12345.6, 3e6, -0.00012];
  const texts = ["0", "0.5", "−1.23", "12,346", "3.0×10⁶", "−1.2×10⁻⁴"];
  assert.deepEqual(
    values.map((value) => spelled(value)),
    texts,
  );
});
