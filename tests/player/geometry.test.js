import assert from "node:assert/strict";
import { test } from "node:test";
import { ticksOf } from "../../rbf_ui/player/web/draft.js";
import { dragged } from "../../rbf_ui/player/web/handles.js";
import { asides } from "../../rbf_ui/player/web/pens.js";
import { stepsBetween } from "../../rbf_ui/player/web/pointer.js";
import { axisMaps, viewOf } from "../../rbf_ui/player/web/view.js";

globalThis.devicePixelRatio = 1;
const UNIT = { low: 0, high: 1 };
const view = viewOf({ x: UNIT, y: UNIT, margins: [0, 0, 0, 0] }, 100, 100, 14);
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-9, String(actual));

test("each kind of axis has its middle where it should, both ways", () => {
  const middles = [
    [{ low: 2, high: 6 }, 4],
    [{ low: 0.01, high: 100, log: true }, 1],
    [{ low: 0, high: 99, stretched: true }, 9],
  ];
  for (const [span, middle] of middles) {
    const [pixel, data] = axisMaps(span, 10, 200);
    near(pixel(middle), 110);
    near(data(110), middle);
    near(data(999), span.high);
  }
});

test("circles are round in a square plot, whatever its box", () => {
  const plot = { x: { low: 0, high: 2 }, y: UNIT, margins: [3, 1, 0, 2], square: true };
  const { x, y } = viewOf(plot, 900, 228, 14);
  near(x(1) - x(0), y(0) - y(1));
});

test("a value beyond its axis survives a nudge, but not a pull", () => {
  const start = { x: 0.5, y: 7, axes: "xy" };
  assert.deepEqual(dragged(view, start, [75, 3], 10), { ...start, x: 0.75 });
  assert.equal(dragged(view, start, [50, -40], 10).y, 7);
  assert.equal(dragged(view, start, [50, 25], 10).y, 0.75);
  assert.equal(dragged(view, { ...start, y: 0.5, axes: "x" }, [0, 0], 10).y, 0.5);
});

test("a stroke has a point at every gap, however far the hand jumps", () => {
  const steps = stepsBetween([0, 0], [9, 12], 5);
  assert.deepEqual(steps.flat(), [3, 4, 6, 8, 9, 12]);
  assert.deepEqual(stepsBetween([1, 1], [1, 1], 5), []);
});

test("only places that coincide step aside", () => {
  const places = [0, 50, 1].map((x) => [x, 0]);
  assert.deepEqual(asides(places, 3).flat(), [-0.5, 0.5, 0, 0, 0.5, 0.5]);
});

test("a draft's ticks are round numbers within the axis", () => {
  const texts = (axis) => ticksOf(axis, 5).map(([, text]) => text);
  assert.deepEqual(texts({ range: [-0.06, 1.06] }), ["0", "0.2", "0.4", "0.6", "0.8", "1"]);
  assert.deepEqual(texts({ range: [0.5, 1.03], tickformat: ".0%", dtick: 0.5 }), ["50%", "100%"]);
  assert.deepEqual(texts({ range: [-2, 1], type: "log", dtick: 1 }), ["0.01", "0.1", "1", "10"]);
});
