// What lies on the felt: the seats and the pile during a round, and the board between rounds.

/** @import { Board, Person, Play, Seat, View } from "./view.js" */

import { cardFace } from "./cards.js";
import { byId, element, icon, keep, setText } from "./dom.js";
import { heldFaces } from "./hand.js";
import { fly } from "./motion.js";
import { play } from "./sound.js";

/** With this many others, seats and rows are drawn smaller. */
const ROOMY = 7;

/** @param {Person} person */
export function avatar({ name, bot, colour, title }) {
  const [initial] = name.toUpperCase();
  const made = element("span", `avatar ${title ?? ""}`, bot ? icon("robot") : initial);
  made.ariaHidden = "true";
  made.style.setProperty("--hue", String(colour * 30));
  if (title === "rich" || title === "vice_rich") made.append(icon("crown"));
  return made;
}

/** @param {Seat[]} seats The others, clockwise from this player's left. */
export function drawSeats(seats) {
  const list = byId("seats");
  list.classList.toggle("crowded", seats.length >= ROOMY);
  list.classList.toggle("few", seats.length < 5);
  keep(list, seats, (seat) => JSON.stringify(seat), seatElement).forEach((made, at) => {
    const [across, down] = horseshoe(at, seats.length);
    made.style.setProperty("--across", String(across));
    made.style.setProperty("--down", String(down));
  });
}

/** @param {Seat} seat */
function seatElement(seat) {
  const picture = avatar(seat.person);
  if (seat.cards) picture.append(element("span", "count", String(seat.cards)));
  const shown = [element("span", "name", seat.short), element("span", "status", seat.status)];
  for (const each of shown) each.ariaHidden = "true";
  const made = element("li", "seat", picture, ...shown, element("span", "unseen", seat.label));
  made.dataset.name = seat.person.name;
  made.classList.toggle("in-turn", seat.inTurn);
  made.classList.toggle("resting", seat.resting);
  return made;
}

/**
 * A seat's place, from 0 to 1 across and down: up the left side, along the top, down the right.
 * @param {number} at
 * @param {number} count
 */
function horseshoe(at, count) {
  const side = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3][count] ?? 4;
  const top = count - 2 * side;
  if (at >= side && at < side + top) {
    const step = top > 3 ? 0.25 : 0.36;
    return [0.5 + (at - side - (top - 1) / 2) * step, 0];
  }
  const fromTop = at < side ? side - 1 - at : at - side - top;
  const down = side === 1 ? 0.22 : side === 2 ? 0.27 + fromTop * 0.55 : (fromTop + 1) / side;
  return [at < side ? 0 : 1, down];
}

/**
 * Call this before the hand is drawn, so that a card which was played can move out of it.
 * @param {View} view
 * @param {boolean} live Whether a new play has just been made, and is not merely news to this page.
 */
export function drawPile(view, live) {
  const pile = byId("pile");
  const held = heldFaces();
  const stillHeld = new Set(view.hand.map((card) => card.key));
  const leaving = held.filter(({ card }) => !stillHeld.has(card.key));
  /** @type {[HTMLElement, DOMRect | undefined][]} */
  const arrivals = [];
  keep(pile, numbered(view.pile), (each) => each.key, ({ by, cards }) => {
    const seat = [...byId("seats").children].find((it) => /** @type {HTMLElement} */ (it).dataset.name === by);
    const faces = cards.map((card) => {
      const at = seat ? -1 : leaving.findIndex((it) => it.card.rank === card.rank && it.card.suit === card.suit);
      const [mine] = at < 0 ? [] : leaving.splice(at, 1);
      const face = mine && !card.shows ? mine.face : cardFace(card);
      arrivals.push([face, mine?.from ?? seat?.firstElementChild?.getBoundingClientRect()]);
      return face;
    });
    const made = element("div", "play", ...faces);
    made.style.setProperty("--size", String(faces.length));
    return made;
  });
  pile.ariaLabel = view.pileLabel;
  pile.classList.toggle("cleared", view.pile.at(-1)?.beaten === true);
  keep(byId("conditions"), view.conditions, String, (text) => element("li", "", text));
  if (!live || !arrivals.length) return;
  play("card");
  for (const [face, from] of arrivals) if (from) fly(face, from);
}

/**
 * With two decks, one player can make the same play twice.
 * @param {Play[]} plays
 */
function numbered(plays) {
  const keys = plays.map(({ by, cards }) => JSON.stringify([by, cards]));
  return plays.map((each, at) => ({ ...each, key: keys[at] + (keys.indexOf(keys[at]) < at ? at : "") }));
}

/** @param {Board} board */
export function drawBoard({ title, rows, notes }) {
  setText(byId("board-title"), title);
  byId("rows").classList.toggle("crowded", rows.length >= ROOMY);
  keep(byId("rows"), rows, (row) => JSON.stringify(row), (row) => {
    const who = element("span", "who", element("span", "name", row.person.name), element("span", "status", row.status));
    const made = element("li", row.me ? "row me" : "row", avatar(row.person), who);
    if (row.place) made.prepend(element("span", "place", String(row.place)));
    if (row.ready) made.append(icon("tick"), element("span", "unseen", row.ready));
    if (row.points) made.append(element("span", "points", row.points));
    if (row.score) made.append(element("span", "score", row.score));
    return made;
  });
  keep(byId("board-notes"), notes, String, (text) => element("li", "", text));
}
