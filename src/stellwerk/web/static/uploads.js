// Files chosen in an input with data-upload go to that workspace. Each announces itself with an "uploaded" event.

import { api, on, toast } from "./dom.js";
import { refresh } from "./live.js";

on("change", "input[data-upload]", async (input) => {
  const { upload, folder, most } = input.dataset;
  const files = [...input.files];
  input.value = "";
  input.parentElement.setAttribute("aria-busy", "true");
  for (const file of files) {
    try {
      if (file.size > most) throw new Error(`${file.name} is larger than the limit of ${most / 1e6} MB.`);
      const path = folder ? `${folder}/${file.name}` : file.name;
      const saved = await api("PUT", `${upload}?${new URLSearchParams({ path })}`, file);
      const unclaimed = input.dispatchEvent(new CustomEvent("uploaded", { bubbles: true, cancelable: true, detail: saved.path }));
      if (unclaimed) toast(`Uploaded ${saved.path}`);
    } catch (error) {
      toast(error.message, true);
    }
  }
  input.parentElement.removeAttribute("aria-busy");
  refresh();
});
