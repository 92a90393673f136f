// The chat's composer.

import { make, on, one } from "./dom.js";

const toEnd = () => scrollTo(0, document.body.scrollHeight);
if (one("main.chat")) requestAnimationFrame(toEnd);

on("keydown", "#composer textarea", (field, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(hover: none)").matches) return;
  event.preventDefault();
  if (field.value.trim() || one("#attached input")) field.form.requestSubmit();
});

on("uploaded", "#composer", (_, event) => {
  event.preventDefault();
  const box = Object.assign(make("input", ""), { type: "checkbox", name: "attachments", value: event.detail, checked: true });
  box.dataset.type = "each";
  one("#attached").append(make("label", "badge plain", box, event.detail));
});

on("reset", "#composer", () => {
  one("#attached").replaceChildren();
  toEnd();
});

if (matchMedia("(hover: hover)").matches) one("#composer textarea")?.focus({ preventScroll: true });
