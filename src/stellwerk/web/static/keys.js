// Keyboard shortcuts. An element with data-key is clicked by that key: inside the focused item, or else on the page.

import { all, on, one, openDialog } from "./dom.js";
import { openPalette } from "./palette.js";

let going = false; // after "g", however late, the next key is never a decision

function step(by) {
  const items = all("[data-item]");
  const index = items.indexOf(document.activeElement.closest("[data-item]"));
  items[index < 0 ? 0 : Math.min(items.length - 1, Math.max(0, index + by))]?.focus();
}

function press(key, root) {
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const item = document.activeElement.closest("[data-item]");
  const target = (item && one(selector, item)) ?? all(selector, root).find((each) => !each.closest("[data-item]"));
  if (target?.matches("input[type=search], textarea")) target.focus();
  else target?.click();
  return Boolean(target);
}

function handle(event) {
  const { key, target } = event;
  const command = event.metaKey || event.ctrlKey;
  if (command && key === "k") return openPalette(), true;
  if (command && key === "Enter" && target.form) return target.form.requestSubmit(), true;
  if (command || event.altKey || event.repeat && !"jk".includes(key)) return false;
  if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape" && !one("dialog[open]")) target.blur();
    return false;
  }
  if (one("dialog[open]")) return press(key, one("dialog[open]"));
  if (going && key !== "Shift") return (going = false), one(`[data-go="${CSS.escape(key)}"]`)?.click(), true;
  if (key === "g") return (going = true);
  if (key === "j" || key === "k") return step(key === "j" ? 1 : -1), true;
  if (key === "?") return openDialog("/dashboard/keys"), true;
  if (key === "Enter" && target.matches("[data-item]")) return one("a, summary", target).click(), true;
  return press(key, one("#console")) || (key === "/" && (openPalette(), true));
}

document.addEventListener("keydown", (event) => {
  if (event.key && !event.isComposing && handle(event)) event.preventDefault();
});

on("click", 'a[href="#theme"]', (_, event) => {
  event.preventDefault();
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/dashboard; max-age=31536000; samesite=lax`;
});
