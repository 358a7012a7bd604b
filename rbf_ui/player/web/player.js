// Shows scenes that Python made, and tells Python what the viewer did.
// scripts.py joins all the modules into one, so their top-level names must differ.
import { element, setText, themeOf } from "./dom.js";
import { Plot } from "./plot.js";
import { Table } from "./table.js";
import { textAt } from "./tracks.js";
import { Transport } from "./transport.js";
import { open, unpack } from "./unpack.js";

const RESEND_MS = 3000;
const HOLD_MS = 150;
const players = new WeakMap();

/** The player inside `parent`, made on first use. `plotly` is a promise of plotly.js. */
export function playerIn(parent, plotly) {
  if (!players.has(parent)) players.set(parent, new Player(parent, plotly));
  return players.get(parent);
}

class Player {
  panels = new Map();
  events = [];
  loads = 0;
  lit = null; // the item that is being pointed at

  constructor(parent, plotly) {
    Object.assign(this, { parent, plotly });
    this.transport = new Transport(
      () => this.show(),
      (index) => this.rest(index),
    );
    this.stage = element("div", { class: "rbf-stage" });
    this.sentence = element("p", { class: "rbf-sentence", "data-testid": "rbf-sentence" });
    this.below = element("div", { class: "rbf-below" });
    this.root = element("div", { class: "rbf-player rbf-waiting", "data-testid": "rbf-player" });
    Object.assign(this.root, { role: "group", ariaLabel: "Interactive picture", tabIndex: 0 });
    this.root.append(this.stage, this.transport.root, this.sentence, this.below);
    this.root.onkeydown = (event) => this.transport.onKey(event);
    this.resizing = new ResizeObserver(() => {
      const resized = [...this.panels.values()].some((panel) => panel.resized);
      if (resized) requestAnimationFrame(() => this.root.isConnected && this.draw());
    });
    // A control was released, so a new scene is on its way: leave the processor to it.
    this.onRelease = ({ target }) => {
      if (this.Plotly && !this.root.contains(target)) this.transport.hold(HOLD_MS);
    };
    addEventListener("pointerup", this.onRelease, true);
    parent.append(this.root);
  }

  /** The old picture stays up until the new one is ready to replace it in one go. */
  async load(bytes, send) {
    this.send = send;
    const ticket = ++this.loads;
    const [{ id, start }, body] = open(bytes);
    const changed = id !== this.id;
    const unpacked = changed && (await unpack(body));
    if (ticket !== this.loads) return;
    if (changed) {
      Object.assign(this, unpacked, { id });
      this.transport.set(this.scene.timeline);
    }
    // A frame that the viewer just chose comes back late, and must not undo a later choice.
    const mine = !changed && (start.frame === this.startFrame || start.echo);
    if (start.frame !== null && !mine && this.scene.timeline) {
      this.transport.runTo(null);
      this.transport.position = start.frame;
    }
    this.startFrame = start.frame;
    if (!this.Plotly) {
      // plotly.js takes a while to arrive and start. What needs no plot is shown meanwhile.
      this.transport.hold(Infinity);
      this.draw();
      this.Plotly = await this.plotly;
      if (ticket !== this.loads) return;
    }
    await this.draw();
    if (ticket === this.loads) this.root.dataset.scene = id;
    this.transport.hold(0);
  }

  draw() {
    const { scene, arrays } = this;
    this.root.classList.remove("rbf-waiting");
    const theme = themeOf(this.root);
    for (const [name, panel] of this.panels) {
      if (scene.panels[name]?.kind === panel.kind) continue;
      if (panel.box) this.resizing.unobserve(panel.box);
      panel.destroy(this.Plotly);
      this.panels.delete(name);
    }
    const staged = new Set(scene.areas.join(" ").split(" "));
    const oneColumn = scene.areas.every((row) => !row.trim().includes(" "));
    this.stage.style.setProperty("--areas", scene.areas.map((row) => `"${row}"`).join(" "));
    this.stage.style.setProperty("--columns", oneColumn ? "1fr" : scene.columns);
    this.stage.style.setProperty("--rows", scene.rows);
    this.sentence.hidden = ![scene.sentence].flat().some(Boolean);
    this.root.classList.toggle("rbf-silent", this.sentence.hidden);
    this.root.classList.toggle("rbf-still", this.transport.root.hidden);
    const thumbnails = Object.values(scene.panels).findIndex((spec) => spec.thumbnail);
    Object.entries(scene.panels).forEach(([name, spec], order) => {
      if (!this.panels.has(name)) this.panels.set(name, this.newPanel(name, spec.kind));
      const panel = this.panels.get(name);
      const home = staged.has(name) ? this.stage : this.below;
      if (panel.root.parentNode !== home) home.append(panel.root);
      panel.root.style.order = order;
      panel.root.style.setProperty(
        "--phone-row",
        order ? 5 + (spec.thumbnail ? thumbnails : order) : 2,
      );
      panel.set(spec, arrays, theme);
      panel.label(this.transport.shown);
      panel.light(this.lit);
    });
    this.label();
    for (const panel of this.panels.values()) panel.measure();
    return Promise.all([...this.panels.values()].map((panel) => panel.draw(this.Plotly)));
  }

  newPanel(name, kind) {
    const light = (item, source) => this.light(item, source);
    const panel =
      kind === "table" ? new Table(light) : new Plot((event) => this.report(event), light);
    panel.root.style.setProperty("--area", name);
    panel.root.dataset.panel = name;
    if (panel.box) this.resizing.observe(panel.box);
    return Object.assign(panel, { kind });
  }

  light(item, source) {
    this.lit = item;
    this.root.dataset.lit = item ?? "";
    for (const panel of this.panels.values()) panel.light(item, source);
  }

  show() {
    for (const panel of this.panels.values()) panel.show(this.transport.shown);
    this.label();
  }

  label() {
    const { shown, goal } = this.transport;
    this.transport.label();
    const live = goal === null ? "polite" : "off";
    if (this.sentence.ariaLive !== live) this.sentence.ariaLive = live;
    setText(this.sentence, textAt(this.scene.sentence, shown));
    this.root.dataset.frame = Number(shown.toFixed(3));
  }

  rest(index) {
    if (this.startFrame !== null) this.report({ name: "frame", index, points: [] });
  }

  /** Quick events can overtake each other's reruns, so recent ones travel again. */
  report(event) {
    const id = Math.max(Date.now(), (this.events.at(-1)?.id ?? 0) + 1);
    this.events = [...this.events.filter((old) => old.id > id - RESEND_MS), { ...event, id }];
    this.send?.(this.events);
  }

  destroy() {
    this.loads++;
    this.transport.runTo(null);
    this.resizing.disconnect();
    removeEventListener("pointerup", this.onRelease, true);
    for (const panel of this.panels.values()) panel.destroy(this.Plotly);
    this.panels.clear();
    this.root.remove();
    players.delete(this.parent);
  }
}
