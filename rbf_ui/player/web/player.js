// Shows scenes that Python made, and tells Python what the viewer did.
// scripts.py joins all the modules into one, so their top-level names must differ.
import { element, setText, themeOf } from "./dom.js";
import { Outbox } from "./outbox.js";
import { Plot } from "./plot.js";
import { snapshotOf } from "./snapshot.js";
import { measureStage, setStage } from "./stage.js";
import { Sliders, server } from "./streamlit.js";
import { Table } from "./table.js";
import { textAt } from "./tracks.js";
import { Transport } from "./transport.js";
import { open, unpack } from "./unpack.js";

const HOLD_MS = 150;
const PREVIEW_MS = 250;
const SETTLE_MS = 1000;
const WAITING = "The server is away. What you did is kept, and is sent as soon as it is back.";
const players = new WeakMap();

/** The player inside `parent`, made on first use. `plotly` is a promise of plotly.js. */
export function playerIn(parent, plotly) {
  if (!players.has(parent)) players.set(parent, new Player(parent, plotly));
  return players.get(parent);
}

class Player {
  panels = new Map();
  loads = 0;
  lit = null; // the item that is being pointed at

  constructor(parent, plotly) {
    this.parent = parent;
    this.ready = Promise.resolve(plotly).then((Plotly) => (this.Plotly = Plotly));
    this.status = element("p", { class: "rbf-status", role: "status" });
    this.outbox = new Outbox(server, (waiting) => {
      if (waiting !== !!this.status.firstChild) this.status.textContent = waiting ? WAITING : "";
    });
    this.sliders = new Sliders(this.outbox);
    this.transport = new Transport({
      onMove: () => this.show(),
      onRest: (index) => this.rest(index),
      frozen: () => this.frozen,
    });
    this.stage = element("div", { class: "rbf-stage" });
    this.sentence = element("p", { class: "rbf-sentence", "data-testid": "rbf-sentence" });
    this.below = element("div", { class: "rbf-below" });
    this.root = element("div", { class: "rbf-player rbf-waiting", "data-testid": "rbf-player" });
    Object.assign(this.root, { role: "group", ariaLabel: "Interactive picture", tabIndex: 0 });
    this.root.rbfPlayer = this;
    this.root.append(this.stage, this.transport.root, this.sentence, this.below, this.status);
    this.root.onkeydown = (event) => this.transport.onKey(event);
    this.root.onkeyup = () => this.transport.onKeyUp();
    this.root.addEventListener("focusout", () => this.transport.onKeyUp());
    const tapped = ({ pointerType }) => pointerType === "touch" && this.light(null, this.litBy);
    this.root.addEventListener("pointerdown", tapped, true);
    this.resizing = new ResizeObserver(() => {
      const resized = [...this.panels.values()].some((panel) => panel.resized);
      if (resized) requestAnimationFrame(() => this.root.isConnected && this.draw());
    });
    // A control was released, so a new scene is on its way: leave the processor to it.
    this.onRelease = ({ target }) => {
      if (this.root.contains(target)) return;
      this.heldUntil = performance.now() + HOLD_MS;
      this.light(null, this.litBy);
    };
    addEventListener("pointerup", this.onRelease, true);
    parent.append(this.root);
  }

  /** The clock stands still under a dragged handle, too, and while an image is taken. */
  get frozen() {
    const dragging = [...this.panels.values()].some((panel) => panel.handles?.moving);
    return dragging || this.posing || performance.now() < this.heldUntil;
  }

  /** From mount.py: the last event that Python has seen, if it was a preview, and an envelope. */
  receive(bytes, send) {
    const [{ seen, passing }, envelope] = open(bytes);
    this.outbox.send = send;
    this.sliders.answered();
    this.byHand = this.outbox.seen(seen) || this.byHand;
    return this.load(envelope, passing);
  }

  /** The old picture stays up until the new one is ready to replace it in one go. */
  async load(envelope, passing = false) {
    const ticket = ++this.loads;
    const [{ id, start }, body] = open(envelope);
    const changed = id !== this.id;
    const unpacked = changed && (await unpack(body));
    if (ticket !== this.loads) return;
    const before = this.scene?.timeline;
    if (changed) {
      Object.assign(this, unpacked, { id });
      this.transport.set(this.scene.timeline, this.byHand);
    }
    // A frame that the viewer just chose comes back late, and must not undo a later choice.
    const { timeline } = this.scene;
    const same = timeline?.story === before?.story && `${timeline?.labels}` === `${before?.labels}`;
    const mine =
      start.echo || (!changed && (start.frame === this.startFrame || this.outbox.pending));
    if (start.frame !== null && timeline && !(same && mine)) this.transport.put(start.frame);
    [this.startFrame, this.byHand] = [start.frame, false];
    if (!this.Plotly) {
      this.draw();
      await this.ready;
      if (ticket !== this.loads) return;
    }
    await this.finish(ticket, passing);
  }

  /** `data-drawn` names every scene that is on show, `data-scene` only those that are to stay. */
  async finish(ticket, passing) {
    if (ticket !== this.loads) return;
    await this.draw(passing);
    if (ticket !== this.loads) return;
    Object.assign(this.root.dataset, { drawn: this.id }, passing ? {} : { scene: this.id });
    if (!passing) this.heldUntil = 0;
    // A preview that was overtaken by its own release has no scene after it.
    const over = () => !this.outbox.gesturing && !this.outbox.pending && !server.busy;
    const check = () => ticket === this.loads && (over() ? this.finish(ticket, false) : later());
    const later = () => setTimeout(check, SETTLE_MS);
    if (passing) later();
  }

  /** An image of the frame on show, as a Blob. See snapshot.js for the options. */
  async snapshot(options) {
    this.posing = true;
    try {
      return await snapshotOf(this, options);
    } finally {
      this.posing = false;
    }
  }

  draw(passing = false) {
    const { scene, arrays } = this;
    this.root.classList.remove("rbf-waiting");
    const theme = (this.theme = themeOf(this.root));
    for (const [name, panel] of this.panels) {
      if (scene.panels[name]?.kind === panel.kind) continue;
      if ([panel, panel.spotlight].includes(this.litBy)) this.lit = null;
      this.resizing.unobserve(panel.box);
      panel.destroy(this.Plotly);
      this.panels.delete(name);
    }
    const staged = new Set(scene.areas.join(" ").split(" "));
    setStage(this.stage, scene, passing);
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
    const layout = { oneRow: scene.areas.length === 1, mayGrow: !this.outbox.send };
    measureStage(this.stage, [...this.panels.values()], layout);
    return Promise.all([...this.panels.values()].map((panel) => panel.draw(this.Plotly, passing)));
  }

  newPanel(name, kind) {
    const light = (item, source) => this.light(item, source);
    const panel = kind === "table" ? new Table(light) : new Plot(this.outbox, light);
    panel.root.style.setProperty("--area", name);
    panel.root.dataset.panel = name;
    this.resizing.observe(panel.box);
    return Object.assign(panel, { kind });
  }

  /** Only what has lit an item can put it out, since focus and pointer leave in any order. */
  light(item, source) {
    if (item === null && source !== this.litBy) return;
    [this.lit, this.litBy] = [item, source];
    this.root.dataset.lit = item ?? "";
    for (const panel of this.panels.values()) panel.light(item, source);
  }

  show() {
    // Previews come with the clock's position anyway, and need the processor more.
    const { gesturing, previewedAt } = this.outbox;
    if (gesturing && Date.now() - previewedAt < PREVIEW_MS) return;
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
    if (this.startFrame !== null) this.outbox.report({ name: "frame", index });
  }

  destroy() {
    this.loads++;
    this.transport.runTo(null);
    this.resizing.disconnect();
    this.sliders.close();
    this.outbox.close();
    removeEventListener("pointerup", this.onRelease, true);
    for (const panel of this.panels.values()) panel.destroy(this.Plotly);
    this.panels.clear();
    this.root.remove();
    players.delete(this.parent);
  }
}
