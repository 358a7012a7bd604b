// Texts that Python keeps in this browser, one key each, so that two tabs never undo each other.
// An order lists numbered writes, and the prefixes of the keys that Python wants to be told.

const STORE_PREFIX = "rbf-playground:";
const shelf = { session: null, applied: 0, told: {}, blocked: false, retell: null };

function storedItems(prefixes) {
  const keys = Object.keys(localStorage)
    .filter((key) => prefixes.some((prefix) => key.startsWith(STORE_PREFIX + prefix)))
    .map((key) => [key.slice(STORE_PREFIX.length), localStorage.getItem(key)]);
  return Object.fromEntries(keys);
}

/** Whether there was room. Any other failure means that storage is blocked. */
function storeOne(key, text) {
  try {
    if (text === null) localStorage.removeItem(STORE_PREFIX + key);
    else localStorage.setItem(STORE_PREFIX + key, text);
    return true;
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    return false;
  }
}

/** Carry out what is new in an order. Each reply costs a rerun, so one is sent only with news. */
export function obeyStore({ session, writes, asks, waits, confirm }, reply) {
  if (session !== shelf.session) Object.assign(shelf, { session, applied: 0, told: {}, blocked: false });
  if (shelf.blocked) return;
  const fresh = writes.filter(([number]) => number > shelf.applied);
  const prefixes = Object.keys(asks).filter((prefix) => shelf.told[prefix] !== asks[prefix]);
  const tell = (prefixes, refused = []) =>
    reply({ applied: shelf.applied, prefixes, items: storedItems(prefixes), refused });
  try {
    const known = Object.keys(storedItems(prefixes)).length > 0;
    const refused = fresh.filter(([, key, text]) => !storeOne(key, text)).map(([, key]) => key);
    shelf.applied = Math.max(shelf.applied, ...fresh.map(([number]) => number));
    Object.assign(shelf.told, asks);
    shelf.retell = waits.length ? { waits, tell } : null;
    const awaited = prefixes.some((prefix) => waits.includes(prefix));
    if (known || awaited || refused.length || (confirm && fresh.length)) tell(prefixes, refused);
  } catch {
    shelf.blocked = true;
    reply({ blocked: true });
  }
}

addEventListener("storage", ({ key }) => {
  const { waits, tell } = shelf.retell ?? {};
  if (waits?.some((prefix) => key?.startsWith(STORE_PREFIX + prefix))) tell(waits);
});
