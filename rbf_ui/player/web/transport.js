// The clock and its controls: play, pause, step, restart, speed and the scrubber.
import { clamp, element, setText } from "./dom.js";
import { frameAt, textAt } from "./tracks.js";

const ICONS = {
  Restart: "M12 5V1L7 6l5 5V7a6 6 0 1 1-6 6H4a8 8 0 1 0 8-8z",
  Back: "M6 6h2v12H6zm3.5 6 8.5 6V6z",
  Play: "M8 5v14l11-7z",
  Pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  Step: "M6 6v12l8.5-6zm10 0h2v12h-2z",
};
const SHORTCUTS = { Restart: "R", Back: "←", Play: "Space", Pause: "Space", Step: "→" };
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function nameButton(button, name) {
  Object.assign(button, { ariaLabel: name, title: `${name} (${SHORTCUTS[name]})` });
  button.querySelector("path").setAttribute("d", ICONS[name]);
}

function iconButton(name, onclick) {
  const button = Object.assign(element("button", { type: "button" }), { onclick });
  button.innerHTML = '<svg viewBox="0 0 24 24" aria-hidden="true"><path/></svg>';
  nameButton(button, name);
  return button;
}

export class Transport {
  timeline = null;
  position = 0;
  heldUntil = 0;
  goal = null; // the frame that the clock is running to
  paused = false; // by the viewer, as opposed to having reached the end

  /** `onMove` gets each position to show; `onRest` the frame on which the viewer stopped. */
  constructor(onMove, onRest) {
    Object.assign(this, { onMove, onRest });
    this.toggle = iconButton("Play", () => this.playOrPause());
    this.toggle.className = "rbf-toggle";
    const buttons = [
      iconButton("Restart", () => this.restart()),
      iconButton("Back", () => this.step(-1)),
      this.toggle,
      iconButton("Step", () => this.step(1)),
    ];
    this.name = element("span", { class: "rbf-name", "aria-hidden": true });
    this.scrubber = element("input", { type: "range", min: 0, step: 1 });
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.scrubber.onchange = () => this.onRest(this.position);
    const speeds = SPEEDS.map((speed) => new Option(`${speed}×`, speed, false, speed === 1));
    this.speed = element("select", { "aria-label": "Speed" }, ...speeds);
    this.readout = element("span", { class: "rbf-readout" });
    this.root = element("div", { class: "rbf-transport" }, ...buttons);
    this.root.append(this.speed, this.name, this.scrubber, this.readout);
  }

  get last() {
    return this.timeline ? this.timeline.labels.length - 1 : 0;
  }

  /** What is drawn: frames that must not be blended are shown whole. */
  get shown() {
    return this.timeline?.blend ? this.position : Math.floor(this.position);
  }

  /** A new story starts afresh. A new version of the same story goes on from the same place. */
  set(timeline) {
    const [before, share] = [this.timeline, this.last ? this.position / this.last : 1];
    this.timeline = timeline;
    this.root.hidden = !timeline || timeline.hidden;
    this.root.classList.toggle("rbf-setting", !!timeline?.setting);
    setText(this.name, timeline?.name ?? "");
    this.scrubber.max = this.last;
    this.scrubber.ariaLabel = timeline?.name ?? "";
    const fresh = timeline?.story !== before?.story || timeline?.hidden || before?.hidden;
    const plays = timeline?.autoplay && !timeline.hidden && !timeline.setting && !calm();
    const playing = fresh ? plays : this.goal !== null;
    if (fresh) this.paused = !playing;
    if (fresh) this.position = playing ? 0 : this.last;
    else this.position = playing ? share * this.last : Math.round(share * this.last);
    this.runTo(playing ? this.last : null);
  }

  runTo(goal) {
    this.goal = goal;
    this.root.dataset.playing = goal !== null;
    nameButton(this.toggle, goal === null || this.paused ? "Play" : "Pause");
    cancelAnimationFrame(this.request);
    let before = null;
    const tick = (now) => {
      const elapsed = now < this.heldUntil ? 0 : (now - (before ?? now)) / 1000;
      const seconds = Math.min(0.1, elapsed) * this.speed.value;
      before = now;
      this.move(Math.min(goal, this.position + (seconds * this.last) / this.timeline.seconds));
      if (this.position < goal) return (this.request = requestAnimationFrame(tick));
      this.runTo(null);
      this.onRest(goal);
    };
    if (goal !== null) this.request = requestAnimationFrame(tick);
  }

  /** Stop the clock for a moment. */
  hold(milliseconds) {
    this.heldUntil = milliseconds && performance.now() + milliseconds;
  }

  move(position) {
    const before = this.shown;
    this.position = clamp(position, 0, this.last);
    if (this.shown !== before) this.onMove();
  }

  label() {
    if (!this.timeline) return;
    const text = textAt(this.timeline.labels, this.shown);
    if (this.scrubber.valueAsNumber !== frameAt(this.shown))
      this.scrubber.value = frameAt(this.shown);
    this.scrubber.ariaValueText = text;
    setText(this.readout, text);
  }

  seek(frame) {
    this.paused = true;
    this.runTo(null);
    this.move(frame);
  }

  stopAt(frame) {
    this.seek(frame);
    this.onRest(this.position);
  }

  play() {
    this.paused = false;
    if (this.position >= this.last) this.move(0);
    this.runTo(this.last);
  }

  pause() {
    this.stopAt(frameAt(this.shown));
  }

  playOrPause() {
    if (this.goal === null || this.paused) this.play();
    else this.pause();
  }

  step(by) {
    const frame = clamp(frameAt(this.shown) + by, 0, this.last);
    if (by < 0 || !this.timeline.glide || calm()) return this.stopAt(frame);
    this.paused = true;
    this.runTo(frame);
  }

  restart() {
    if (this.paused) return this.stopAt(0);
    this.move(0);
    this.play();
  }

  /** Shortcuts, except where the focused control has its own use for the key. */
  onKey(event) {
    const action = {
      " ": () => this.playOrPause(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(this.last),
      r: () => this.restart(),
    }[event.key];
    const taken = event.target.matches(event.key === " " ? "button, select" : "select");
    if (!action || this.root.hidden || taken || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    action();
  }
}
