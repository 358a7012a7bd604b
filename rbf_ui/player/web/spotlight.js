// Pointing at a plot's items by mouse, touch, keyboard or screen reader, and their tooltip.
import { ARROWS, clamp, element, pixelIn, setText } from "./dom.js";
import { cellSpot, spotAt, spotsOf } from "./spots.js";

const DWELL_MS = 70; // a pointer that only passes over a line lights nothing

export class Spotlight {
  spot = null;

  /** `plot` supplies the layers and the frame; `light` tells all panels of an item, or null. */
  constructor(box, plot, light) {
    Object.assign(this, { box, plot, light });
    this.tooltip = element("div", { class: "rbf-tooltip", "aria-hidden": true, hidden: "" });
    this.stepper = element("div", { class: "rbf-stepper", role: "spinbutton", tabindex: 0 });
    this.stepper.onfocus = () => this.step(0, 0);
    this.stepper.onblur = () => this.point(null);
    this.stepper.onkeydown = (event) => this.onKey(event);
    box.append(this.stepper, this.tooltip);
    box.addEventListener(
      "pointermove",
      (event) => event.pointerType !== "touch" && this.hover(event),
    );
    box.addEventListener(
      "pointerleave",
      (event) => event.pointerType !== "touch" && this.point(null),
    );
    box.addEventListener("pointerdown", (event) => this.press(event));
  }

  get matrix() {
    return this.plot.layers.find((layer) => layer.kind === "cells");
  }

  /** The keyboard's stops: each shape that has a tip, and each item that has none. */
  get stops() {
    const spots = spotsOf(this.plot.layers, this.plot.frame).sort((a, b) => b.told - a.told);
    const seen = new Set();
    const stops = spots.filter(({ item, tip, told }) => {
      const key = `${item} ${tip(this.plot.frame)}`;
      return !seen.has(told ? key : item) && seen.add(key).add(item);
    });
    return stops.sort((a, b) => a.item - b.item);
  }

  /** Take up a new scene, in which the same place may mean something else. */
  update() {
    this.stepper.hidden = !this.matrix && !spotsOf(this.plot.layers, this.plot.frame).length;
    this.stepper.ariaLabel = `Parts of “${this.plot.title.textContent}”`;
    if (this.stepper.matches(":focus")) this.step(0, 0);
    else if (this.spot) this.point(this.find(this.pixel));
  }

  find(pixel) {
    return pixel && this.plot.view ? spotAt(this.plot.layers, this.plot.frame, ...pixel) : null;
  }

  hover(event) {
    if (event.buttons || this.plot.spec.pointer === "brush") return this.point(null);
    this.pixel = pixelIn(this.box, event);
    const spot = this.find(this.pixel);
    if (!spot || this.spot) return this.point(spot);
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => this.point(this.find(this.pixel)), DWELL_MS);
  }

  press(event) {
    if (event.pointerType !== "touch") return;
    const busy = this.plot.spec.pointer === "brush" || event.target.matches(".rbf-handle");
    this.pixel = pixelIn(this.box, event);
    this.point(busy ? null : this.find(this.pixel));
  }

  onKey(event) {
    if (event.key === "Escape") return this.point(null);
    const jump = { Home: [-Infinity, 0], End: [Infinity, 0] }[event.key] ?? ARROWS[event.key];
    if (!jump) return;
    event.preventDefault();
    event.stopPropagation();
    this.step(jump[0], -jump[1]);
  }

  step(right, up) {
    const { matrix } = this;
    let spot;
    if (matrix) {
      this.row = clamp((this.row ?? 0) + up, 0, matrix.rows.length - 1);
      this.place = clamp((this.place ?? 0) + right, 0, matrix.columns.length - 1);
      spot = cellSpot(matrix, this.row, this.place, this.plot.frame);
    } else {
      const { stops } = this;
      this.place = clamp((this.place ?? 0) + right + up, 0, Math.max(0, stops.length - 1));
      spot = stops[this.place] ?? null;
    }
    this.point(spot);
    this.stepper.setAttribute("aria-valuenow", this.place + 1);
    this.stepper.setAttribute("aria-valuetext", spot?.tip(this.plot.frame) || this.place + 1);
  }

  point(spot) {
    clearTimeout(this.waiting);
    if (!spot && !this.spot) return;
    this.light(spot && spot.item >= 0 ? spot.item : null, this);
    // The tooltip should hide no part of its item, such as the ring around a center.
    const parts = spot ? spotsOf(this.plot.layers, this.plot.frame) : [];
    const radius = parts.find((part) => part.item === spot.item && part.radius)?.radius ?? 0;
    this.clearance = clamp(radius + 8, 28, this.plot.view.boxHeight / 4);
    this.spot = spot;
    this.label();
  }

  /** Another panel has taken over. */
  forget() {
    this.spot = null;
    this.label();
  }

  /** The tooltip stands clear of its spot, on the side that has more room. */
  label() {
    const text = this.spot?.tip(this.plot.frame) ?? "";
    if (this.tooltip.hidden !== !text) this.tooltip.hidden = !text;
    if (!text) return;
    setText(this.tooltip, text);
    const [[x, y], { boxWidth, boxHeight }] = [this.spot.at, this.plot.view];
    const [across, down] = [(100 * x) / boxWidth, y < boxHeight / 2];
    Object.assign(this.tooltip.style, {
      left: `${x}px`,
      top: `${y + (down ? 1 : -1) * this.clearance}px`,
      transform: `translate(${-clamp(across, 0, 100)}%, ${down ? 0 : -100}%)`,
    });
  }
}
