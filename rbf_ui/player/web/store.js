// Texts that Python keeps in this browser, one key each, so that two tabs never undo each other.
// An order lists numbered writes, and the prefixes of the keys that Python wants to be told.
// A text of null removes its key, or all under it if the key ends in "/".
import { forgetEvents } from "./events.js";

const STORE_PREFIX = "rbf-playground:";
const shelf = { session: null, applied: 0, told: {}, blocked: false };

function storedItems(prefixes) {
  const keys = Object.keys(localStorage)
    .filter((key) => prefixes.some((prefix) => key.startsWith(STORE_PREFIX + prefix)))
    .map((key) => [key.slice(STORE_PREFIX.length), localStorage.getItem(key)]);
  return Object.fromEntries(keys);
}

/** Whether there was room. Any other failure means that storage is blocked. */
function storeOne(key, text) {
  try {
    const gone = key.endsWith("/") ? Object.keys(storedItems([key])) : [key];
    if (text === null) gone.forEach((name) => localStorage.removeItem(STORE_PREFIX + name));
    else localStorage.setItem(STORE_PREFIX + key, text);
    return true;
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    return false;
  }
}

function tellItems(prefixes, reply, refused = []) {
  reply({ applied: shelf.applied, prefixes, items: storedItems(prefixes), refused });
}

/** Carry out what is new in an order. Each reply costs a rerun, so one is sent only with news. */
export function obeyStore({ session, writes, asks, waits, confirm }, reply) {
  if (session !== shelf.session) {
    Object.assign(shelf, { session, applied: 0, told: {}, blocked: false });
    forgetEvents();
  }
  if (shelf.blocked) return;
  const fresh = writes.filter(([number]) => number > shelf.applied);
  const prefixes = Object.keys(asks).filter((prefix) => asks[prefix] > (shelf.told[prefix] ?? 0));
  try {
    const known = Object.keys(storedItems(prefixes)).length > 0;
    const refused = fresh.filter(([, key, text]) => !storeOne(key, text)).map(([, key]) => key);
    shelf.applied = Math.max(shelf.applied, ...fresh.map(([number]) => number));
    for (const prefix of prefixes) shelf.told[prefix] = asks[prefix];
    const awaited = prefixes.some((prefix) => waits.includes(prefix));
    const news = known || awaited || refused.length || (confirm && fresh.length);
    if (news) tellItems(prefixes, reply, refused);
  } catch {
    shelf.blocked = true;
    reply({ blocked: true });
  }
}

/** Another tab has changed a key, or with null cleared all. Tell an order that waits for it. */
export function retellStore({ waits }, key, reply) {
  const changed = waits.filter((prefix) => key === null || key.startsWith(STORE_PREFIX + prefix));
  if (changed.length) tellItems(changed, reply);
}
