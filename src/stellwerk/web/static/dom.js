// What the other modules share. Handlers sit on the document, so they outlive what is rendered again.

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

export function toast(text, bad = false) {
  const element = make("div", bad ? "bad" : "", text);
  element.onclick = () => element.remove();
  one("#toasts").append(element);
  setTimeout(() => element.remove(), bad ? 12000 : 3500);
}

/** HTML from this server. A log-in that has run out leads to the log-in page. */
export async function fetchHtml(url, headers = {}) {
  const response = await fetch(url, { headers });
  if (new URL(response.url).pathname === "/dashboard/login") {
    location.reload();
    throw new Error("Log in again.");
  }
  return response.text();
}

/** Calls the API with JSON or a file. Throws the server's words. */
export async function api(method, url, body) {
  const isFile = body instanceof Blob;
  const headers = { "X-Requested-With": "stellwerk", "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const response = await fetch(url, { method, headers, body: isFile ? body : body && JSON.stringify(body) }).catch(() => {
    throw new Error("Stellwerk did not answer. Check whether this went through before you try again.");
  });
  const reply = await response.json().catch(() => null);
  if (!response.ok) throw new Error(reply?.detail ?? `The server answered ${response.status}.`);
  return reply;
}

/** A function that runs `work` at once, and when called meanwhile, once more after a pause. */
export function paced(work, pause) {
  let running = null;
  let next = null;
  const start = () => {
    const done = work().catch(() => {});
    running = done.then(() => new Promise((resolve) => setTimeout(resolve, pause))).then(() => (running = next = null));
    return done;
  };
  return () => (running ? (next ??= running.then(start)) : start());
}

export function showDialog(...content) {
  const dialog = one("#dialog");
  one("div", dialog).replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
  one("[autofocus]", dialog)?.focus();
}

export async function openDialog(url) {
  try {
    const template = document.createElement("template");
    template.innerHTML = await fetchHtml(url, { "X-Dialog": "1" });
    showDialog(template.content);
  } catch {
    toast("Stellwerk did not answer.", true);
  }
}

export function confirmed(question, label) {
  const dialog = one("#confirm");
  one("p", dialog).textContent = question;
  one("[value=yes]", dialog).textContent = label;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

on("click", "a[data-dialog]", (link, event) => {
  if (event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  openDialog(link.href);
});
on("click", "[data-close]", (button, event) => {
  if (!button.closest("dialog")) return;
  event.preventDefault();
  button.closest("dialog").close();
});
on("mousedown", "dialog", (dialog, event) => {
  if (event.target === dialog && !one("[data-dirty]", dialog)) dialog.close();
});
on("click", "[data-copy]", async (button) => {
  const source = button.previousElementSibling;
  getSelection().selectAllChildren(source);
  await navigator.clipboard?.writeText(source.textContent).then(() => (button.textContent = "Copied"), () => {});
});
