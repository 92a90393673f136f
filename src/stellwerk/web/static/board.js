// Dragging a card to another column. The key "m" and the card's button do the same through a dialog.

import { all, api, confirmed, on, one, toast } from "./dom.js";
import { refresh } from "./live.js";

const highlight = (lane) => all(".lane").forEach((each) => each.classList.toggle("over", each === lane));

on("dragstart", ".task", (card, event) => {
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setData("text/plain", card.dataset.move);
  card.classList.add("dragged");
});

on("dragover", ".lane", (lane, event) => {
  if (!one(".dragged")) return;
  event.preventDefault();
  highlight(lane);
});

on("drop", ".lane", async (lane, event) => {
  event.preventDefault();
  const card = one(".dragged");
  const { status } = lane.dataset;
  if (!card || lane.contains(card)) return;
  const again = ["todo", "in_progress"].includes(status) && card.hasAttribute("data-finished");
  if (again && !(await confirmed("This task has ended. Run it again?", "Run again"))) return;
  await api("POST", card.dataset.move, { status }).catch((error) => toast(error.message, true));
  refresh();
});

on("dragend", ".task", (card) => {
  card.classList.remove("dragged");
  highlight(null);
  refresh();
});
