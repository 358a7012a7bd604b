// All that the player knows of the page around it: the server's state, and the sliders.
import { ARROWS } from "./dom.js";

const APP = '[data-testid="stApp"]';
const RETURN_MS = 500;
const SETTING = /(?:^| )st-key-setting-(\S+)/;
const KEY_GAP_MS = 125; // Safari allows 100 changes of the address in 10 s
const KEY_PATIENCE_MS = 600; // for a slider that brings no new scene

const appState = (name) => document.querySelector(APP)?.dataset[name];

export const server = {
  get away() {
    return (appState("testConnectionState") ?? "CONNECTED") !== "CONNECTED";
  },
  get busy() {
    return (appState("testScriptState") ?? "notRunning") !== "notRunning";
  },
};

/**
 * A restarted server knows none of the page's fragments, so every control is dead until the whole
 * page has run again. Streamlit sees to that only if a fragment was the last thing to run.
 */
export function rerunOnReturn(rerun) {
  let [owed, waiting] = [false, 0];
  new MutationObserver(() => {
    owed = server.away || (owed && !server.busy);
    clearTimeout(waiting);
    if (owed && !server.away) waiting = setTimeout(rerun, RETURN_MS);
  }).observe(document.querySelector(APP), {
    attributeFilter: ["data-test-connection-state", "data-test-script-state"],
  });
}

/** Streamlit's sliders report only on release, or else on every repeat of a key. */
export class Sliders {
  owed = 0; // repeats of a held key that the slider has not been given yet
  keysAt = 0;
  keysTook = null; // until their scene came
  listening = new AbortController();

  constructor(outbox) {
    this.outbox = outbox;
    const options = { capture: true, signal: this.listening.signal };
    addEventListener("pointerdown", (event) => this.grab(event), options);
    addEventListener("pointerup", () => this.release(), options);
    addEventListener("pointercancel", () => this.release(), options);
    addEventListener("keydown", (event) => this.holdBack(event), options);
    addEventListener("keyup", () => this.giveKeys(), options);
  }

  /** While a setting's slider is held, each value that it shows is a preview. */
  grab({ target }) {
    this.release();
    const input = target.closest?.('[data-testid="stSlider"]')?.querySelector("input");
    const key = input?.closest('[class*="st-key-setting-"]')?.className.match(SETTING)[1];
    if (!key) return;
    const shown = () => input.getAttribute("aria-valuetext");
    const watcher = new MutationObserver(() => {
      if (shown() === this.held.last) return;
      Object.assign(this.held, { last: shown(), moved: true });
      this.outbox.pass({ name: "slide", text: `${key}=${shown()}` });
    });
    this.held = { watcher, first: shown(), last: shown() };
    watcher.observe(input, { attributeFilter: ["aria-valuetext"] });
  }

  release() {
    if (!this.held) return;
    const { watcher, first, last, moved } = this.held;
    this.held = null;
    watcher.disconnect();
    this.outbox.endGesture();
    this.releasedAt = this.outbox.flying ? null : performance.now();
    // Back where it began, the slider reports nothing, and some preview would stay on show.
    if (moved && first === last) this.outbox.report({ name: "rest" });
  }

  /** A held key's repeats are saved up, and given to the slider when the server has time. */
  holdBack(event) {
    const onSlider = event.target.matches?.('[data-testid="stSlider"] input');
    if (!onSlider || !ARROWS[event.key] || !event.isTrusted) return;
    if (!event.repeat) return this.expectAnswer();
    event.preventDefault();
    event.stopPropagation();
    this.owed++;
    this.repeat = event;
    // Whatever the last keys took, the server gets twice as long for its other visitors.
    const gap = this.keysTook === null ? KEY_PATIENCE_MS : Math.max(KEY_GAP_MS, 3 * this.keysTook);
    if (!server.busy && performance.now() - this.keysAt >= gap) this.giveKeys();
  }

  /** Changes within one task make one request. */
  async giveKeys() {
    if (!this.owed) return;
    const [{ target, key, shiftKey }, count] = [this.repeat, this.owed];
    const options = { key, shiftKey, repeat: true, bubbles: true, cancelable: true };
    this.owed = 0;
    this.expectAnswer();
    for (let given = 0; given < count; given++) {
      await target.dispatchEvent(new KeyboardEvent("keydown", options)); // React renders in between
    }
  }

  expectAnswer() {
    this.keysAt = performance.now();
    this.keysTook = null;
  }

  /** A scene has come. */
  answered() {
    if (this.releasedAt) this.outbox.forgive(performance.now() - this.releasedAt);
    this.releasedAt = null;
    this.keysTook ??= performance.now() - this.keysAt;
  }

  close() {
    this.release();
    this.listening.abort();
  }
}
