// What is typed on a sheet is a draft until Python has it. A draft outlasts reruns and a restart of
// the server. A form with `data-eager` sends its draft at every pause, so no button is needed.
import { server } from "./streamlit.js";

const PAUSE_MS = 700;
const drafts = new Map(); // by the id of their box
let [pause, heldDownload] = [0, null];

const isEager = (box) => "eager" in box.form.dataset;

export const hasDraft = (box) => drafts.has(box.id);

export function onTyping(box) {
  drafts.set(box.id, box.value);
  clearTimeout(pause);
  if (isEager(box)) pause = setTimeout(() => sendDraft(box), PAUSE_MS);
}

export function sendDraft(box) {
  if (box.isConnected && isEager(box) && hasDraft(box)) box.form.requestSubmit();
}

/** An eager form's draft stays until Python repeats it, because the typing may go on. */
export function onSent(box) {
  clearTimeout(pause);
  if (!isEager(box) && !server.away) drafts.delete(box.id);
}

/** On another card, a box with the same id asks another question. */
export function dropDrafts() {
  if (server.away) return;
  clearTimeout(pause);
  drafts.clear();
}

/** After Python has written a sheet: forget the drafts that it has, and put back those it lost. */
export function settleDrafts(boxes) {
  for (const box of [...boxes].filter(hasDraft)) {
    const draft = drafts.get(box.id);
    if (box.defaultValue === draft) drafts.delete(box.id);
    if (box.value === draft) continue;
    box.value = draft;
    sendDraft(box);
  }
  if (!heldDownload || unsentBox()) return;
  heldDownload.click();
  heldDownload = null;
}

const unsentBox = () => [...document.querySelectorAll("[data-eager] textarea")].find(hasDraft);

/** Python writes the file, so a download waits until Python has the last words. */
export function holdDownload(event) {
  const button = event.target.closest('[data-testid="stDownloadButton"] button');
  if (!button || !unsentBox()) return;
  event.stopPropagation();
  heldDownload = button;
  sendDraft(unsentBox());
}
