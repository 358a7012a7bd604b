// Clicks and strokes on a plot, by mouse, touch or keyboard, in data coordinates.
import { ARROWS, clamp, element, pixelIn } from "./dom.js";

const DOTS_ACROSS = 30; // how many points a stroke leaves across the whole plot

/** Follow the pointer that went down on `node` until it is lifted or canceled. */
export function follow(node, down, onMove, onEnd) {
  if (down.button) return;
  node.setPointerCapture(down.pointerId);
  node.onpointermove = onMove;
  node.onpointerup = node.onpointercancel = (event) => {
    node.onpointermove = node.onpointerup = node.onpointercancel = null;
    onEnd(event.type === "pointercancel");
  };
}

/** The nearest pixel within the axes. */
export const inside = (view, [left, top]) => [
  clamp(left, view.left, view.right),
  clamp(top, view.top, view.bottom),
];

/** Where an arrow key leads from a pixel; null for any other key. */
export function nudged(view, pixel, event) {
  if (!ARROWS[event.key]) return null;
  event.preventDefault();
  event.stopPropagation();
  const share = event.shiftKey ? 0.1 : 0.02;
  const step = [view.width * share, view.height * share];
  return pixel.map((value, axis) => value + ARROWS[event.key][axis] * step[axis]);
}

/** The pixels on the way from one to another, `gap` apart. A fast hand skips none of them. */
export function stepsBetween(from, to, gap) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return Array.from({ length: Math.floor(length / gap) }, (_, at) =>
    from.map((start, axis) => start + ((to[axis] - start) * (at + 1) * gap) / length),
  );
}

export class Pad {
  cursor = null; // where Enter would click

  /** `plot` supplies the view and the outbox. */
  constructor(box, plot) {
    Object.assign(this, { box, plot });
    this.crosshair = element("span", { class: "rbf-crosshair" });
    this.root = element("div", { class: "rbf-pad", role: "application", tabindex: 0 });
    this.root.append(this.crosshair);
    this.root.onpointerdown = (event) => event.button || this.stroke(event);
    this.root.onkeydown = (event) => this.steerCursor(event);
    box.append(this.root);
  }

  update({ pointer, pointer_hint: hint }) {
    const { root, plot } = this;
    this.mode = root.dataset.mode = pointer;
    root.hidden = !pointer || !plot.outbox.send;
    root.ariaLabel = `${hint} With the keyboard: arrow keys, then Enter.`;
    for (const side of ["left", "top", "width", "height"])
      root.style[side] = `${plot.view[side]}px`;
  }

  stroke(down) {
    const { view } = this.plot;
    const pixels = [inside(view, pixelIn(this.box, down))];
    const dots = [this.dot(pixels[0])];
    const extend = (event) => {
      if (this.mode !== "brush") return;
      const moves = event.getCoalescedEvents?.() ?? [];
      for (const move of [...moves, event]) {
        const to = inside(view, pixelIn(this.box, move));
        const more = stepsBetween(pixels.at(-1), to, view.width / DOTS_ACROSS);
        pixels.push(...more);
        dots.push(...more.map((pixel) => this.dot(pixel)));
      }
    };
    follow(this.root, down, extend, (canceled) => {
      if (canceled) dots.forEach((dot) => dot.remove());
      else this.report(view, pixels, dots);
    });
  }

  dot([left, top]) {
    const style = `left:${left}px;top:${top}px`;
    return this.box.appendChild(element("span", { class: "rbf-dot", style }));
  }

  steerCursor(event) {
    const { view } = this.plot;
    this.cursor ??= [view.left + view.width / 2, view.top + view.height / 2];
    this.cursor = inside(view, nudged(view, this.cursor, event) ?? this.cursor);
    this.crosshair.style.left = `${this.cursor[0] - view.left}px`;
    this.crosshair.style.top = `${this.cursor[1] - view.top}px`;
    if (event.key !== "Enter" || event.repeat) return;
    this.report(view, [this.cursor], [this.dot(this.cursor)]);
  }

  /** The dots stand in for the points until Python has them. */
  report(view, pixels, dots) {
    const points = pixels.map(([left, top]) => [view.dataX(left), view.dataY(top)]);
    const onSeen = () => dots.forEach((dot) => dot.remove());
    this.plot.outbox.report({ name: this.mode, index: 0, points }, onSeen);
  }
}
