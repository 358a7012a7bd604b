// Keeps Back to one step per gesture. Streamlit adds an entry whenever the address changes: twice
// for a page switch, once more to fill in a partial link, and for each value that a key passes.
// So only the first change after a gesture adds an entry, and any other takes its place.
import { ARROWS } from "./dom.js";

const SAME_GESTURE_MS = 600; // between presses of the arrow keys

/** Watch `page`, a window, and decide for each of its pushes whether it replaces. */
export function oneEntryPerGesture(page) {
  const { history } = page;
  const push = history.pushState;
  let [armed, arrowAt] = [false, -Infinity];
  for (const name of ["pointerup", "click", "change", "drop"]) {
    page.addEventListener(name, () => (armed = true), true);
  }
  page.addEventListener("popstate", () => (armed = false), true);
  const onKey = ({ key, repeat, timeStamp }) => {
    armed ||= !repeat && !(ARROWS[key] && timeStamp - arrowAt < SAME_GESTURE_MS);
    arrowAt = ARROWS[key] ? timeStamp : -Infinity;
  };
  page.addEventListener("keydown", onKey, true);
  history.pushState = (...entry) => {
    (armed ? push : history.replaceState).apply(history, entry);
    armed = false;
  };
}
