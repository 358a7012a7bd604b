// A sheet is HTML that Python wrote. Its links, buttons and forms that carry a `data-send` report
// an event of that name, and a `data-key` lets a key press them from anywhere on the page.
// `data-store` holds an order for the browser's storage, and `data-save` saves the picture.
import { recentEvents } from "./events.js";
import { obeyStore, retellStore } from "./store.js";
import {
  dropDrafts,
  hasDraft,
  holdDownload,
  onSent,
  onTyping,
  sendDraft,
  settleDrafts,
} from "./typing.js";

const DOUBLE_CLICK_MS = 1500;

/** Change `old` into `next` in place, which keeps the focus, open menus and what is being typed. */
export function morph(old, next) {
  const children = [...next.childNodes];
  for (const extra of [...old.childNodes].slice(children.length)) extra.remove();
  children.forEach((child, place) => {
    const twin = old.childNodes[place];
    if (!twin) old.append(child);
    else if (twin.isEqualNode(child)) return;
    else if (!child.tagName || twin.tagName !== child.tagName || twin.id !== child.id) {
      twin.replaceWith(child);
    } else {
      const retyped = twin.defaultValue !== child.defaultValue && !hasDraft(twin);
      if (retyped) twin.value = child.defaultValue;
      copyAttributes(twin, child);
      morph(twin, child);
    }
  });
}

function copyAttributes(to, from) {
  for (const name of to.getAttributeNames()) {
    if (name !== "open" && !from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

/** Show a sheet's HTML inside `parent`. `send` takes a list of events to Python. */
export function showSheet(parent, { html }, send) {
  const root =
    parent.querySelector(".rbf-sheet") ??
    parent.appendChild(Object.assign(document.createElement("div"), { className: "rbf-sheet" }));
  morph(root, Object.assign(document.createElement("template"), { innerHTML: html }).content);

  const report = (name, text) => send(recentEvents({ name, text }));
  const order = JSON.parse(root.querySelector("[data-store]")?.dataset.store ?? "null");
  const reply = (told) => report("store", JSON.stringify(told));
  if (order) obeyStore(order, reply);
  root.retell = (key) => order && retellStore(order, key, reply);

  root.onclick = (event) => {
    if (event.target.dataset.save) savePicture(event.target.dataset.save);
    const node = event.target.closest("[data-send]:not(form)");
    if (!node || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    closeMenus();
    dropDrafts();
    report(node.dataset.send, node.getAttribute("href") ?? node.value);
  };
  root.onsubmit = async (event) => {
    event.preventDefault();
    const [form, box] = [event.target, event.target.querySelector("input, textarea")];
    onSent(box);
    if ("snapshot" in form.dataset) {
      if (Date.now() - (form.sentAt ?? 0) < DOUBLE_CLICK_MS) return;
      form.sentAt = Date.now();
      await thumbnailEvent().then(recentEvents, console.warn); // the numbers count without it too
    }
    report(form.dataset.send, box.value);
  };
  root.oninput = ({ target }) => onTyping(target);
  root.onchange = ({ target }) => sendDraft(target);
  settleDrafts(root.querySelectorAll("input, textarea"));
}

const pictureOnPage = () => document.querySelector(".rbf-player");

async function savePicture(download) {
  const href = URL.createObjectURL(await pictureOnPage().rbfPlayer.snapshot({ scale: 2 }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The frame on show, and a small picture of it. */
async function thumbnailEvent() {
  const index = Math.ceil(pictureOnPage().dataset.frame);
  const blob = await pictureOnPage().rbfPlayer.snapshot({ thumbnail: true });
  const reader = new FileReader();
  await new Promise((onloadend) => Object.assign(reader, { onloadend }).readAsDataURL(blob));
  return { name: "snapshot", index, text: reader.result };
}

function closeMenus(except = null) {
  for (const menu of document.querySelectorAll(".rbf-sheet details[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

addEventListener("storage", ({ key }) => {
  for (const sheet of document.querySelectorAll(".rbf-sheet")) sheet.retell(key);
});
addEventListener("popstate", dropDrafts);
addEventListener("click", holdDownload, true);
addEventListener("pointerdown", ({ target }) => closeMenus(target), true);
addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape") closeMenus();
    const pressed = [...document.querySelectorAll(".rbf-sheet [data-key]")].find(
      (node) => node.dataset.key === event.key,
    );
    if (!pressed || event.ctrlKey || event.metaKey || event.target.matches("textarea")) return;
    event.preventDefault();
    event.stopPropagation(); // a slider with the focus would take a big step
    if (!event.repeat) pressed.click();
  },
  true,
);
