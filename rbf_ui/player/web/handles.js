// What can be dragged on a plot, by mouse, touch or keyboard.
import { element } from "./dom.js";
import { follow, inside, nudged } from "./pointer.js";

const SLACK = 10; // pixels that a hand strays without meaning to

const pixelOf = (view, { x, y }) => inside(view, [view.x(x), view.y(y)]);

/**
 * Where a handle that was at `start` is, now that it is drawn at `pixel`. A value beyond its axis is
 * drawn on the edge, and stays what it is until it is pulled more than `slack` pixels inward.
 */
export function dragged(view, start, pixel, slack) {
  const [edge, now] = [pixelOf(view, start), inside(view, pixel)];
  const moved = { ...start };
  ["x", "y"].forEach((name, axis) => {
    const beyond = Math.abs(view[name](start[name]) - edge[axis]) > 0.01;
    const still = Math.abs(now[axis] - edge[axis]) <= (beyond ? slack : 0);
    if (start.axes.includes(name) && !still)
      moved[name] = [view.dataX, view.dataY][axis](now[axis]);
  });
  return moved;
}

export class Handles {
  held = null; // the handle that is being moved, or whose move Python has not seen yet
  moving = false;
  all = [];
  buttons = [];

  /** `plot` supplies the view and the outbox, and repaints. */
  constructor(box, plot) {
    Object.assign(this, { box, plot });
  }

  /** Buttons are reused, so a new scene takes neither the focus nor a drag away. */
  update({ handles }) {
    this.all = handles.map((handle, slot) => ({
      ...handle,
      slot,
      x: handle.at[0],
      y: handle.at[1],
    }));
    const answer = this.all[this.held?.slot];
    if (!answer && this.moving) this.release();
    if (!answer || !(this.moving || this.plot.outbox.pending)) this.held = null;
    // What the hand can't move is Python's to say, which keeps a handle on its curve.
    for (const name of this.held ? ["x", "y"] : []) {
      if (!answer.axes.includes(name)) this.held[name] = answer[name];
    }
    for (const button of this.buttons.splice(handles.length)) button.remove();
    this.all.forEach((handle, slot) => {
      const button = (this.buttons[slot] ??= this.newButton(slot));
      button.ariaLabel = `${handle.label}: drag it, or use the arrow keys`;
      button.inert = !this.plot.outbox.send; // a saved file has no Python to answer
      button.title = handle.label;
      button.textContent = handle.text;
      button.dataset.handle = `${handle.name}-${handle.index}`;
      this.put(this.current(slot));
    });
  }

  newButton(slot) {
    const button = element("button", { class: "rbf-handle", type: "button" });
    button.onpointerdown = (down) => this.drag(slot, down);
    button.onkeydown = (event) => {
      const [{ view }, start] = [this.plot, this.current(slot)];
      const pixel = nudged(view, pixelOf(view, start), event);
      // One press is over at once, so only its repeats are worth a preview.
      if (pixel) this.hold(dragged(view, start, pixel, 0), event.repeat);
    };
    button.onkeyup = () => this.release();
    button.onfocus = button.onpointerenter = () => this.point(this.all[slot].item);
    button.onpointerleave = () => this.point(-1);
    button.onblur = () => {
      this.release();
      this.point(-1);
    };
    return this.box.appendChild(button);
  }

  /** The drag keeps the scale that it began with, even if previews change the axes. */
  drag(slot, down) {
    const [{ view }, start] = [this.plot, { ...this.current(slot) }];
    const from = pixelOf(view, start);
    const move = (event) => {
      const [dx, dy] = [event.clientX - down.clientX, event.clientY - down.clientY];
      const moved = dragged(view, start, [from[0] + dx, from[1] + dy], SLACK);
      for (const name of ["x", "y"]) {
        if (!start.axes.includes(name)) moved[name] = (this.current(slot) ?? start)[name];
      }
      if (dx || dy || this.moving) this.hold(moved, true);
    };
    follow(this.buttons[slot], down, move, () => this.release());
  }

  /** A handle lights its item until it moves: then the whole picture is worth seeing. */
  point(item) {
    this.plot.onLight(item < 0 || this.moving ? null : item, this.plot.spotlight);
  }

  current(slot) {
    return this.held?.slot === slot ? this.held : this.all[slot];
  }

  get event() {
    const { name, index, x, y } = this.held;
    return { name, index, points: [[x, y]] };
  }

  hold(handle, preview) {
    [this.held, this.moving] = [handle, true];
    this.point(-1);
    this.put(handle);
    this.plot.paint((layer) => layer.follows === handle.name);
    if (preview) this.plot.outbox.pass(this.event);
  }

  release() {
    if (!this.moving) return;
    this.moving = false;
    this.plot.outbox.report(this.event);
  }

  put(handle) {
    const [left, top] = pixelOf(this.plot.view, handle);
    Object.assign(this.buttons[handle.slot].style, { left: `${left}px`, top: `${top}px` });
  }
}
