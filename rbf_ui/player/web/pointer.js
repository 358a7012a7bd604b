// Drags, clicks and strokes on a plot, by mouse, touch or keyboard, in data coordinates.
import { ARROWS, clamp, element, pixelIn } from "./dom.js";

export class Pointer {
  held = null; // the handle that is being moved
  handles = [];
  buttons = [];
  cursor = null; // where Enter would click

  /** `plot` supplies the view, repaints, and reports events. */
  constructor(box, plot) {
    this.box = box;
    this.plot = plot;
    this.crosshair = element("span", { class: "rbf-crosshair" });
    this.pad = element("div", { class: "rbf-pad", role: "application", tabindex: 0 });
    this.pad.append(this.crosshair);
    this.pad.onpointerdown = (event) => this.stroke(event);
    this.pad.onkeydown = (event) => this.steerCursor(event);
    box.append(this.pad);
  }

  /** Buttons are reused, so a new scene takes neither the focus nor a drag away. */
  update({ handles, pointer, pointer_hint: hint }) {
    const { view } = this.plot;
    this.mode = pointer;
    this.pad.hidden = !pointer;
    this.pad.dataset.mode = pointer;
    this.pad.ariaLabel = `${hint} With the keyboard: arrow keys, then Enter.`;
    for (const side of ["left", "top", "width", "height"]) this.pad.style[side] = `${view[side]}px`;
    this.handles = handles.map((handle) => ({ ...handle, x: handle.at[0], y: handle.at[1] }));
    if (!this.moving) this.held = null;
    for (const button of this.buttons.splice(handles.length)) button.remove();
    this.handles.forEach((handle, slot) => {
      const button = (this.buttons[slot] ??= this.newButton(slot));
      button.ariaLabel = `${handle.label}: drag it, or use the arrow keys`;
      button.title = handle.label;
      button.textContent = handle.text;
      button.dataset.handle = `${handle.name}-${handle.index}`;
      if (this.held?.slot !== slot) this.put(button, handle);
    });
  }

  newButton(slot) {
    const button = element("button", { class: "rbf-handle", type: "button" });
    button.onpointerdown = (down) => {
      const [[x0, y0], start] = [pixelIn(this.box, down), this.pixelAt(this.current(slot))];
      const drag = (event) => {
        const [x, y] = pixelIn(this.box, event);
        this.hold(slot, start[0] + x - x0, start[1] + y - y0);
      };
      follow(button, down, drag, () => this.release());
    };
    button.onkeydown = (event) => {
      const pixel = this.nudged(this.current(slot), event);
      if (pixel) this.hold(slot, ...pixel);
    };
    button.onkeyup = () => this.release();
    button.onfocus = button.onpointerenter = () => this.point(this.handles[slot].item);
    button.onpointerleave = () => this.point(-1);
    button.onblur = () => {
      this.release();
      this.point(-1);
    };
    this.box.append(button);
    return button;
  }

  /** A handle lights its item until it moves: then the whole picture is worth seeing. */
  point(item) {
    this.plot.onLight(item < 0 || this.moving ? null : item, this.plot.spotlight);
  }

  current(slot) {
    return this.held?.slot === slot ? this.held : this.handles[slot];
  }

  hold(slot, left, top) {
    const handle = this.handles[slot];
    const [x, y] = this.dataAt([left, top]);
    this.moving = true;
    this.point(-1);
    this.held = { ...handle, slot };
    if (handle.axes.includes("x")) this.held.x = x;
    if (handle.axes.includes("y")) this.held.y = y;
    this.put(this.buttons[slot], this.held);
    this.plot.paint(true);
  }

  release() {
    if (!this.moving) return;
    this.moving = false;
    const { name, index, x, y } = this.held;
    this.plot.report({ name, index, points: [[x, y]] });
  }

  stroke(down) {
    const pixels = [pixelIn(this.box, down)];
    const dots = [];
    const mark = ([left, top]) => {
      dots.push(element("span", { class: "rbf-dot", style: `left:${left}px;top:${top}px` }));
      this.box.append(dots.at(-1));
    };
    const extend = (event) => {
      const [pixel, last] = [pixelIn(this.box, event), pixels.at(-1)];
      const far = Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) > this.plot.view.width / 30;
      if (this.mode === "brush" && far) mark(pixels[pixels.push(pixel) - 1]);
    };
    mark(pixels[0]);
    follow(this.pad, down, extend, (canceled) => {
      setTimeout(() => dots.forEach((dot) => dot.remove()), 200);
      if (!canceled) this.reportPoints(pixels);
    });
  }

  steerCursor(event) {
    const { view } = this.plot;
    this.cursor ??= [view.left + view.width / 2, view.top + view.height / 2];
    if (event.key === "Enter") return this.reportPoints([this.cursor]);
    const [x, y] = this.dataAt(this.cursor);
    this.cursor = this.nudged({ x, y }, event) ?? this.cursor;
    this.crosshair.style.left = `${clamp(this.cursor[0] - view.left, 0, view.width)}px`;
    this.crosshair.style.top = `${clamp(this.cursor[1] - view.top, 0, view.height)}px`;
  }

  reportPoints(pixels) {
    this.plot.report({ name: this.mode, index: 0, points: pixels.map((it) => this.dataAt(it)) });
  }

  nudged(point, event) {
    if (!ARROWS[event.key]) return null;
    event.preventDefault();
    event.stopPropagation();
    const { width, height } = this.plot.view;
    const share = event.shiftKey ? 0.1 : 0.02;
    const step = [width * share, height * share];
    return this.pixelAt(point).map((value, axis) => value + ARROWS[event.key][axis] * step[axis]);
  }

  pixelAt({ x, y }) {
    const { view } = this.plot;
    return [
      clamp(view.x(x), view.left, view.left + view.width),
      clamp(view.y(y), view.top, view.top + view.height),
    ];
  }

  dataAt([left, top]) {
    return [this.plot.view.dataX(left), this.plot.view.dataY(top)];
  }

  put(button, point) {
    const [left, top] = this.pixelAt(point);
    Object.assign(button.style, { left: `${left}px`, top: `${top}px` });
  }
}

function follow(node, down, onMove, onEnd) {
  if (down.button) return;
  node.setPointerCapture(down.pointerId);
  node.onpointermove = onMove;
  node.onpointerup = node.onpointercancel = (event) => {
    node.onpointermove = node.onpointerup = node.onpointercancel = null;
    onEnd(event.type === "pointercancel");
  };
}
