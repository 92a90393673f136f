// A restore takes two presses: the first checks and previews, and the second replaces the home.

import { api, make, on, one } from "./dom.js";

const note = (tone, text) => make("p", `note ${tone}`, text);

function ask(form, step) {
  const { passphrase, without_secrets } = form.elements;
  const options = { passphrase: passphrase?.value || null, without_secrets: Boolean(without_secrets?.checked) };
  return api("POST", `${form.dataset.restore}/${step}`, options);
}

function show(form, ...notes) {
  one("[data-preview-of-restore]", form).replaceChildren(...notes);
  form.toggleAttribute("data-previewed", notes.length > 0);
  Object.assign(one("button", form), {
    textContent: notes.length ? "Replace this home" : "Check and preview",
    className: `button ${notes.length ? "danger" : "primary"}`,
  });
}

async function preview(form) {
  const found = await ask(form, "preview");
  const replaced = new Set(found.replaces.map((path) => path.split("/")[0]));
  show(
    form,
    note("good", `It is sound.${found.migrates ? " Its database is older, and is migrated." : ""}`),
    ...[...found.notes, ...found.pending_notes].map((text) => note("plain", text)),
    note("warn", `It replaces ${[...replaced].join(", ")}. They are set aside in data/backups. Runs finish first, and Stellwerk then starts again, halted. You log in as a user of the backup.`),
  );
}

async function isBack() {
  const response = await fetch("/api/v1/settings/backup").catch(() => null);
  return response?.status === 401 || (response?.ok && !(await response.json()).maintenance);
}

async function restore(form) {
  await ask(form, "restore");
  one("[data-preview-of-restore]", form).replaceChildren(note("plain", "Restoring. This page goes on when Stellwerk is back."));
  do await new Promise((resolve) => setTimeout(resolve, 1000));
  while (!(await isBack()));
  location.assign("/dashboard/alerts");
}

on("input", "form[data-restore]", (form) => show(form));
on("submit", "form[data-restore]", async (form, event) => {
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  one("[data-fault]", form).replaceChildren();
  form.setAttribute("aria-busy", "true");
  try {
    await (form.hasAttribute("data-previewed") ? restore : preview)(form);
  } catch (error) {
    one("[data-fault]", form).replaceChildren(note("bad", error.message));
  } finally {
    form.removeAttribute("aria-busy");
  }
});
