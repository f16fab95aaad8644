// Brings the table into line with a view, and turns taps on the hand and its buttons into inputs.

/** @import { Offer, View } from "./view.js" */

import { byId, element, keep, setText } from "./dom.js";
import { avatar, drawBoard, drawPile, drawSeats } from "./felt.js";
import { drawHand } from "./hand.js";
import { Refusal, send } from "./link.js";
import { announce } from "./news.js";
import { closeSheets, drawSheets } from "./sheets.js";
import { words } from "./words.js";

const ACTIONS = ["side", "tool", "main", "move"];
/** More cards than this need a third row. */
const ROOMY_HAND = 20;

/** @type {View | undefined} */
let view;
/** @type {Set<string> | null} What the thumb has picked, until the program has caught up with it. */
let ahead = null;
let pressing = false;
/** @type {number | null} */
let deadline = null;

setInterval(drawCountdown, 250);

/** @param {View} next */
export function drawTable(next) {
  const before = view?.version[0] === next.version[0] ? view : undefined;
  view = next;
  const table = byId("table");
  table.hidden = false;
  table.classList.toggle("at-board", next.board !== null);
  table.classList.toggle("won", next.board?.won === true);
  table.classList.toggle("dealing", next.dealing);
  table.classList.toggle("my-turn", next.myTurn || next.offers.some((offer) => offer.urged));
  table.classList.toggle("large-hand", next.hand.length > ROOMY_HAND);
  document.documentElement.classList.toggle("revolution", next.revolution);
  document.title = next.myTurn ? next.prompt : "Daifugo";

  setText(byId("heading"), next.heading);
  keep(byId("me"), [next.me], JSON.stringify, ({ person, status }) =>
    element("div", "", avatar(person), element("span", "", element("b", "", person.name), element("span", "", status))),
  );
  if (next.board) drawBoard(next.board);
  drawSeats(next.seats);
  drawPile(next, before !== undefined);
  drawPrompt(next);
  drawControls();
  drawSheets(next);
  announce(next, before);
}

export function leaveTable() {
  view = undefined;
  byId("table").hidden = true;
  document.documentElement.classList.remove("revolution");
  closeSheets();
}

/** @param {View} view */
function drawPrompt({ prompt, note, call, progress, secondsLeft }) {
  setText(byId("call"), call);
  setText(byId("prompt"), prompt);
  setText(byId("note"), note?.text ?? "");
  byId("note").className = note?.tone ?? "";
  const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
  bar.hidden = !progress;
  bar.value = progress?.[1] ? progress[0] / progress[1] : 0;
  deadline = secondsLeft === null ? null : performance.now() + secondsLeft * 1000;
  drawCountdown();
}

function drawCountdown() {
  const seconds = deadline === null ? 0 : Math.ceil((deadline - performance.now()) / 1000);
  setText(byId("countdown"), seconds > 0 ? String(seconds) : "");
}

function picked() {
  return ahead ?? new Set(view?.picked);
}

function drawControls() {
  if (!view) return;
  const { offers, hand, namesBomb } = view;
  const focused = document.querySelector("#mine button:focus");
  byId("hand").setAttribute("aria-label", namesBomb ? words.ranks : words.hand);
  byId("hand").setAttribute("aria-busy", String(ahead !== null));
  drawHand(hand, picked(), toggle);
  drawOffers("ways", offers.filter((offer) => offer.place === "above"));
  drawOffers("actions", ACTIONS.flatMap((place) => offers.filter((offer) => offer.place === place)));
  // A keyboard or a screen reader would otherwise start from the top after every move.
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) byId("hand").focus({ preventScroll: true });
}

/** @param {string} key */
async function toggle(key) {
  if (!view) return;
  const cards = (ahead = new Set(picked()));
  if (!cards.delete(key)) cards.add(key);
  drawControls();
  await send(view, { kind: "picked", cards: [...cards] }).catch(ignoreRefusal);
  if (ahead === cards) ahead = null;
  drawControls();
}

/**
 * @param {string} id
 * @param {Offer[]} offers
 */
function drawOffers(id, offers) {
  keep(byId(id), offers, keyOf, offerButton).forEach((button, at) => {
    const { place, enabled, chosen, urged } = offers[at];
    // Whether cards that were just picked can be played is for the program to say.
    const hopeful = place === "move" && ahead !== null ? ahead.size > 0 : enabled;
    button.toggleAttribute("disabled", !hopeful);
    button.classList.toggle("urged", urged === true);
    if (chosen !== null) button.setAttribute("aria-pressed", String(chosen));
  });
}

/** @param {Offer} offer */
function keyOf({ place, label }) {
  return `${place} ${label}`;
}

/** @param {Offer} offer */
function offerButton(offer) {
  const button = element("button", offer.place === "move" ? "main" : offer.place, offer.label);
  /** @type {View | undefined} A press belongs to the view on which the finger came down. */
  let touched;
  button.addEventListener("pointerdown", () => (touched = view));
  button.addEventListener("click", async ({ detail: taps }) => {
    const seen = (taps && touched) || view;
    touched = undefined;
    const id = seen?.offers.find((each) => keyOf(each) === keyOf(offer))?.id;
    // The second half of a double tap must not answer the next pile.
    if (!seen || id === undefined || pressing || taps > 1) return;
    pressing = true;
    await send(seen, { kind: "pressed", offer: id, cards: [...picked()], text: "" }).catch(ignoreRefusal);
    pressing = false;
  });
  return button;
}

/** @param {unknown} error The next view's note says why a tap was refused. */
function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}
