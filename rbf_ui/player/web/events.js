// What the viewer did on a sheet, on its way to Python. All sheets share one numbering.

const RESEND_AGE_MS = 3000;
let recent = [];

/** Number an event. Quick ones can overtake each other's reruns, so recent ones travel again. */
export function recentEvents(event) {
  const id = Math.max(Date.now(), (recent.at(-1)?.id ?? 0) + 1);
  recent = [...recent.filter((old) => old.id > id - RESEND_AGE_MS), { ...event, id }];
  return recent;
}

/** A new session would take events that the old one has seen for new ones. */
export function forgetEvents() {
  recent = [];
}
