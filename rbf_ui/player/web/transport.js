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
  goal = null; // the frame that the clock is running to
  paused = false; // by the viewer, as opposed to having reached the end
  stopped = false; // by the viewer, as opposed to never having played

  /** `onMove` hears of each new position, `onRest` of the frame on which the viewer stopped. */
  constructor({ onMove, onRest, frozen }) {
    Object.assign(this, { onMove, onRest, frozen });
    this.toggle = iconButton("Play", () => this.playOrPause());
    this.toggle.className = "rbf-toggle";
    const buttons = [
      iconButton("Restart", () => this.restart()),
      iconButton("Back", () => this.step(-1)),
      this.toggle,
      iconButton("Step", () => this.step(1)),
    ];
    this.name = element("span", { class: "rbf-scrubbed", "aria-hidden": true });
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

  /**
   * A new story starts afresh. A new version of the same story goes on from the same place.
   * A story that was changed `byHand`, in the picture, does not undo a pause.
   */
  set(timeline, byHand) {
    const [before, share] = [this.timeline, this.last ? this.position / this.last : 1];
    this.timeline = timeline;
    this.root.hidden = !timeline || timeline.hidden;
    this.root.classList.toggle("rbf-setting", !!timeline?.setting);
    setText(this.name, timeline?.name ?? "");
    this.scrubber.max = this.last;
    this.scrubber.ariaLabel = timeline?.name ?? "";
    const fresh = timeline?.story !== before?.story || timeline?.hidden || before?.hidden;
    const plays = timeline?.autoplay && !timeline.hidden && !timeline.setting && !calm();
    const playing = fresh ? plays && !(byHand && this.stopped) : this.playing;
    if (fresh) {
      this.stopped &&= !!byHand;
      this.paused = !playing;
      this.position = plays ? 0 : this.last;
    } else this.position = playing ? share * this.last : Math.round(share * this.last);
    this.runTo(playing ? this.last : null);
  }

  /** Whether it runs to the end, as opposed to standing or gliding one step. */
  get playing() {
    return this.goal !== null && !this.paused;
  }

  /** Go to the frame that Python names. */
  put(frame) {
    this.runTo(null);
    this.position = frame;
  }

  runTo(goal) {
    this.goal = goal;
    this.root.dataset.playing = goal !== null;
    nameButton(this.toggle, this.playing ? "Pause" : "Play");
    cancelAnimationFrame(this.request);
    let before = null;
    const tick = (now) => {
      const elapsed = this.frozen() ? 0 : (now - (before ?? now)) / 1000;
      const seconds = Math.min(0.1, elapsed) * this.speed.value;
      before = now;
      this.move(Math.min(goal, this.position + (seconds * this.last) / this.timeline.seconds));
      if (this.position < goal) return (this.request = requestAnimationFrame(tick));
      this.runTo(null);
      this.onRest(goal);
    };
    if (goal !== null) this.request = requestAnimationFrame(tick);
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
    this.paused = this.stopped = true;
    this.runTo(null);
    this.move(frame);
  }

  /** While a key is held, only the frame on which it is let go counts. */
  stopAt(frame) {
    this.seek(frame);
    this.untold = this.keyHeld;
    if (!this.untold) this.onRest(this.position);
  }

  play() {
    this.paused = this.stopped = false;
    if (this.position >= this.last) this.move(0);
    this.runTo(this.last);
  }

  playOrPause() {
    if (this.playing) this.stopAt(frameAt(this.shown));
    else this.play();
  }

  /** A step that is still gliding counts as made, so quick ones add up. */
  step(by) {
    const from = this.paused && this.goal !== null ? this.goal : frameAt(this.shown);
    const frame = clamp(from + by, 0, this.last);
    if (by < 0 || !this.timeline.glide || calm()) return this.stopAt(frame);
    this.seek(from);
    this.runTo(frame);
  }

  restart() {
    if (this.paused) return this.stopAt(0);
    this.move(0);
    this.play();
  }

  /** Shortcuts, except where the focused control has its own use for the key. */
  onKey(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const clock = { " ": () => this.playOrPause(), r: () => this.restart() };
    const onScrubber = { ArrowDown: () => this.step(-1), ArrowUp: () => this.step(1) };
    const action = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.stopAt(0),
      End: () => this.stopAt(this.last),
      ...(this.timeline?.setting ? {} : clock),
      ...(event.target === this.scrubber ? onScrubber : {}),
    }[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "r") event.stopPropagation(); // Streamlit would run the page again
    const taken = event.target.matches(key === " " ? "button, select" : "select");
    if (!action || this.root.hidden || taken) return;
    event.preventDefault();
    this.keyHeld = event.repeat;
    if (!(event.repeat && clock[key])) action();
  }

  onKeyUp() {
    if (this.untold) this.onRest(this.position);
    this.keyHeld = this.untold = false;
  }
}
