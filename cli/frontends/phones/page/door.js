// The way in: a name, and the short code if the address holds no invitation.

/** @import { Card } from "./view.js" */

import { cardFace } from "./cards.js";
import { byId, setText } from "./dom.js";
import { call, Refusal, take } from "./link.js";
import { stored } from "./stored.js";
import { words } from "./words.js";

/** @type {Card[]} */
const FAN = [
  { rank: "J", suit: "C" },
  { rank: "Q", suit: "D" },
  { rank: "K", suit: "S" },
  { rank: "2", suit: "H" },
  { rank: "JK", suit: null },
];

const code = /** @type {HTMLInputElement} */ (byId("code"));
const name = /** @type {HTMLInputElement} */ (byId("name"));

FAN.forEach((card, at) => byId("fan").appendChild(cardFace(card)).style.setProperty("--at", String(at - 2)));
name.value = stored.get("name") ?? "";

byId("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  await orSayWhy(async () => {
    const { view } = await call("join", { key: code.disabled ? secret() : code.value, name: name.value });
    take(view);
    stored.set("name", name.value);
  });
});

/** Asks for what is missing. An invitation that no longer holds leaves the code to be typed. */
export async function openDoor() {
  let welcome = words.typeTheCode;
  let invited = false;
  await orSayWhy(async () => {
    if (!secret()) return;
    const invitation = await call("invitation", { key: secret() });
    [welcome, invited] = [invitation.welcome, true];
    name.value = invitation.name ?? name.value;
  });
  byId("code-row").hidden = code.disabled = invited;
  setText(byId("welcome"), welcome);
}

function secret() {
  return location.hash.slice(1, 100);
}

/** @param {() => Promise<void>} attempt */
async function orSayWhy(attempt) {
  setText(byId("door-refusal"), "");
  try {
    await attempt();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("door-refusal"), error.message);
  }
}
