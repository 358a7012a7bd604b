// The player's events on their way to Python, which tells with each scene the last one it has seen.
// What the viewer did is kept until then. Where a hand is just passing is sent only as fast as the
// server answers, and not at all while it is slow.

const PREVIEW_GAP_MS = 55;
const SLOW_MS = 300;
const QUIET_FACTOR = 20; // after a slow answer, previews rest for this many times as long
const LONGEST_QUIET_MS = 30_000;
const RETRY_MS = 1500;

export class Outbox {
  unseen = [];
  preview = null; // the newest one that has not left
  flying = null; // { id, at } of the request that awaits its answer
  lastId = 0;
  previewedAt = -Infinity;
  quietUntil = 0;
  gesturing = false;
  slowGesture = false;
  slowAnswers = 0;

  /** `server` tells if it is `away` or `busy`. `onWait` hears whether work waits for it. */
  constructor(server, onWait) {
    Object.assign(this, { server, onWait });
  }

  /** Whether the scene on show may lack something that the viewer did. */
  get pending() {
    return this.unseen.length > 0;
  }

  nextId() {
    return (this.lastId = Math.max(Date.now(), this.lastId + 1));
  }

  /** A hand is passing here. It takes the place of any earlier preview that has not left. */
  pass(event) {
    this.gesturing = true;
    this.preview = { ...event, held: true };
    this.sendPreview();
  }

  /** The gesture is over: no more of its previews leave. */
  endGesture() {
    this.preview = null;
    this.gesturing = this.slowGesture = false;
  }

  /** The viewer did this. `onSeen` is called once Python has it. */
  report(event, onSeen = () => {}) {
    this.endGesture();
    this.unseen.push({ event: { ...event, id: this.nextId() }, onSeen });
    this.post();
  }

  /** Python has seen all events up to `id`. Tells whether that is news. */
  seen(id) {
    for (const { event, onSeen } of this.unseen) if (event.id <= id) onSeen();
    this.unseen = this.unseen.filter(({ event }) => event.id > id);
    if (!this.pending) this.onWait(false);
    const news = id > (this.seenId ?? id);
    this.seenId = id;
    if (this.flying && this.flying.id <= id) {
      this.judge(Date.now() - this.flying.at);
      this.flying = null;
      this.sendPreview();
    }
    return news;
  }

  /** One slow answer can be chance, unless it is very slow. */
  judge(took) {
    this.slowAnswers++;
    this.forgive(took);
    if (this.slowAnswers < 2 && took < 3 * SLOW_MS) return;
    this.quietUntil = Date.now() + Math.min(QUIET_FACTOR * took, LONGEST_QUIET_MS);
  }

  /** Any quick answer shows that the server has time again. */
  forgive(took) {
    if (took <= SLOW_MS) this.quietUntil = this.slowAnswers = 0;
  }

  sendPreview() {
    clearTimeout(this.pacing);
    if (!this.preview) return;
    this.slowGesture ||= Date.now() < this.quietUntil;
    if (this.flying || this.slowGesture || this.server.away) return;
    const early = this.previewedAt + PREVIEW_GAP_MS - Date.now();
    if (early > 0) return void (this.pacing = setTimeout(() => this.sendPreview(), early));
    const preview = { ...this.preview, id: this.nextId() };
    [this.preview, this.previewedAt] = [null, Date.now()];
    this.post(preview);
  }

  /** Quick events can overtake each other's reruns, so all unseen ones travel each time. */
  post(...more) {
    const events = [...this.unseen.map(({ event }) => event), ...more];
    if (!this.send || !events.length) return;
    this.onWait(this.server.away);
    if (!this.server.away) {
      this.flying = { id: events.at(-1).id, at: Date.now() };
      this.send(events);
    }
    this.retryLater();
  }

  retryLater() {
    clearTimeout(this.retrying);
    this.retrying = setTimeout(() => {
      if (this.server.busy && !this.server.away) return this.retryLater();
      this.flying = null; // an idle server that has not answered never got it
      this.post();
      this.sendPreview();
    }, RETRY_MS);
  }

  close() {
    clearTimeout(this.pacing);
    clearTimeout(this.retrying);
  }
}
