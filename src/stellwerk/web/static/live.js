// Keeps the page true: when anything changes, it is fetched again and patched in place.

import { all, fetchHtml, on, one, paced } from "./dom.js";

const SETTLE_MS = 700;
const idOf = (node) => node.getAttribute?.("id") ?? null;
let movedAt = -Infinity;

function patch(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if (node.matches("[data-dirty], [data-keep], [aria-busy]") || node.isEqualNode(wanted)) return;
  const own = (name) => name === "open" && node.matches("details");
  for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name) && !own(name)) node.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value && !own(name)) node.setAttribute(name, value);
  patchChildren(node, wanted);
}

function patchChildren(parent, wanted) {
  // Unless what is being typed in has its place in the new page too, this part waits until it is sent.
  const typed = [...parent.children].filter((child) => child.matches("[data-dirty], :has([data-dirty])"));
  const fitsIn = (child) => [...wanted.children].some((next) => idOf(next) === idOf(child) && next.nodeName === child.nodeName);
  const hasMoved = (child) => !idOf(child) && parent.childNodes.length !== wanted.childNodes.length;
  if (typed.some((child) => !child.matches("[data-decides]") && (!fitsIn(child) || hasMoved(child)))) return;
  const ids = new Set([...wanted.childNodes].map(idOf));
  for (const child of [...parent.children]) if (idOf(child) && !ids.has(idOf(child))) child.remove();
  const byId = new Map([...parent.children].map((child) => [idOf(child), child]));
  let cursor = parent.firstChild;
  for (const next of [...wanted.childNodes]) {
    const known = idOf(next) ? byId.get(idOf(next)) : cursor && !idOf(cursor) && cursor;
    const fits = known && known.nodeName === next.nodeName;
    // A frame reloads when it is moved, so the nodes without an id that lie before its holder give way.
    if (fits && known.matches?.("iframe, :has(iframe)")) {
      while (cursor && cursor !== known && !idOf(cursor)) {
        const passed = cursor;
        cursor = cursor.nextSibling;
        passed.remove();
      }
    }
    if (fits && known === cursor) cursor = cursor.nextSibling;
    else if (known && known === cursor) cursor = cursor.nextSibling, known.replaceWith(next);
    else if (fits && parent.moveBefore && known.parentNode === parent) parent.moveBefore(known, cursor);
    else parent.insertBefore(fits ? known : next, cursor);
    if (fits) patch(known, next);
  }
  while (cursor) {
    const stale = cursor;
    cursor = cursor.nextSibling;
    stale.remove();
  }
}

/** Patches, and keeps the reader's place: the focus, and the end of a chat. */
export function update(change) {
  const place = () => new Map(all("[data-decides]").map((each) => [idOf(each), each.getBoundingClientRect().bottom]));
  const [before, focused] = [place(), document.activeElement];
  const index = all("[data-item]").indexOf(focused.closest("[data-item]"));
  const atEnd = one("main.chat") && innerHeight + scrollY >= document.body.scrollHeight - 80;
  change();
  if (atEnd) scrollTo(0, document.body.scrollHeight);
  const after = place();
  if ([...before].some(([id, bottom]) => !after.has(id) || Math.abs(after.get(id) - bottom) > 8)) movedAt = performance.now();
  if (index >= 0 && document.activeElement === document.body) {
    const items = all("[data-item]");
    const same = document.getElementById(idOf(focused.closest("[data-item]")));
    (same ?? items[Math.min(index, items.length - 1)])?.focus({ preventScroll: true });
  }
}

export const refresh = paced(async () => {
  if (one(".dragged")) return;
  const url = location.href;
  const page = new DOMParser().parseFromString(await fetchHtml(url), "text/html");
  if (url !== location.href || !one("#console", page) || one(".dragged")) return;
  document.title = page.title;
  update(() => patch(one("#console"), one("#console", page)));
}, 250);

const refreshWords = paced(async () => {
  const target = one("[data-words]");
  const template = document.createElement("template");
  template.innerHTML = await fetchHtml(target.dataset.words);
  if (target.matches("[data-words]")) update(() => patchChildren(target, template.content));
}, 60);

// A card that has just slid under the finger is not the one that was read.
document.addEventListener("click", (event) => {
  if (performance.now() - movedAt < SETTLE_MS && event.target.closest("[data-decides] button")) event.preventDefault();
}, true);

// Filters change the address, and the page follows.
const filter = (form, event) => {
  event.preventDefault();
  const given = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", `${location.pathname}${given.length ? "?" : ""}${new URLSearchParams(given)}`);
  refresh();
};
on("input", "form[data-filter]", filter);
on("submit", "form[data-filter]", filter);

let source = null;
let retry = null;

/** Only a visible page listens, since a browser has few connections for one site. */
function listen() {
  source?.close();
  clearTimeout(retry);
  if (document.hidden) return;
  source = new EventSource("/api/v1/events?only=change,text,progress,fault");
  source.addEventListener("change", () => ((one("#offline").hidden = one("#fault").hidden = true), refresh()));
  source.addEventListener("fault", (event) => {
    Object.assign(one("#fault"), { hidden: false, textContent: `Stellwerk has stopped. ${JSON.parse(event.data).text}` });
  });
  source.addEventListener("progress", refresh);
  source.addEventListener("text", (event) => {
    if (one("[data-words]")?.dataset.run === JSON.parse(event.data).run) refreshWords();
  });
  source.onerror = () => {
    source.close();
    retry = setTimeout(() => ((one("#offline").hidden = false), refresh(), listen()), 2000);
  };
}

document.addEventListener("visibilitychange", listen);
addEventListener("pagehide", () => source?.close());
addEventListener("pageshow", listen);
setInterval(() => document.hidden || refresh(), 30000); // for times, and for files that were edited by hand
