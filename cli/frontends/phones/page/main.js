// Starts the page, and shows the door or the table.

/** @import { View } from "./view.js" */

import { byId, setText } from "./dom.js";
import { openDoor } from "./door.js";
import { callAgain, follow, onLost, refresh } from "./link.js";
import { stored } from "./stored.js";
import { drawTable, leaveTable } from "./table.js";
import { loadWords, words } from "./words.js";

/** @type {View | null | undefined} */
let shown;

/**
 * @param {View | null} view
 * @param {string} why Without a view, why this phone has no seat.
 */
async function show(view, why = "") {
  const before = shown;
  shown = view;
  if (view) {
    byId("door").hidden = true;
    drawTable(view);
  } else if (before !== null) {
    await openDoor();
    if (shown) return;
    leaveTable();
    if (before) setText(byId("door-refusal"), why);
    byId("door").hidden = false;
  }
}

// A table that has ended says so itself, and its program is meant to be gone.
onLost((lost) => {
  const told = lost && !shown?.ended;
  byId("offline").hidden = !told;
  setText(byId("offline"), told ? (words.reconnecting ?? "…") : "");
});

// Scanning another code while the page is open changes only the address's fragment.
addEventListener("hashchange", () => shown || openDoor());

for (const list of document.querySelectorAll("select")) {
  list.addEventListener("change", async () => {
    stored.set("language", list.value);
    callAgain();
    await loadWords();
    await (shown ? refresh() : openDoor());
  });
}

await loadWords();
follow(show);
