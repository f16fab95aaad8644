// This player's cards: toggle buttons, laid out in as few rows as a thumb can still pick from.

/** @import { HeldCard } from "./view.js" */

import { cardFace } from "./cards.js";
import { byId, element, keep } from "./dom.js";

const HEIGHT = 1.4;
/** How much of a card shows above the row in front of it. Both are in card widths. */
const ROW_STEP = 0.95;
/** The share of a card that must show beside its neighbour. */
const LEAST_SHOWN = 0.56;
/** In rem. Cards that lie closer together than this are hard for a thumb to tell apart. */
const THUMB = 2.15;

const hand = byId("hand");
/** @type {HeldCard[]} */
let held = [];

new ResizeObserver(layOut).observe(hand);

/**
 * @param {HeldCard[]} cards
 * @param {Set<string>} picked
 * @param {(key: string) => void} toggle
 */
export function drawHand(cards, picked, toggle) {
  held = cards;
  const buttons = keep(hand, cards, (card) => card.key, (card) => {
    const button = element("button", "", cardFace(card));
    button.dataset.key = card.key;
    button.addEventListener("click", () => toggle(card.key));
    return button;
  });
  cards.forEach((card, at) => {
    const button = buttons[at];
    button.ariaLabel = card.label;
    button.ariaPressed = String(picked.has(card.key));
    button.title = card.remark;
    button.classList.toggle("playable", card.playable === true);
    button.classList.toggle("unplayable", card.playable === false);
    button.classList.toggle("given", card.given);
  });
  layOut();
}

/** The face of each card that is held now, and where it lies. */
export function heldFaces() {
  return held.map((card, at) => {
    const face = /** @type {HTMLElement} */ (hand.children[at].firstElementChild);
    return { card, face, from: face.getBoundingClientRect() };
  });
}

function layOut() {
  const [width, height] = [hand.clientWidth, hand.clientHeight];
  if (!width || !held.length) return;
  const rem = parseFloat(getComputedStyle(hand).fontSize);
  const lift = 0.8 * rem;
  const layouts = [1, 2, 3].map((count) => {
    const rows = split(held, count);
    const longest = Math.max(...rows.map((row) => row.length));
    const tall = HEIGHT + (rows.length - 1) * ROW_STEP;
    const size = Math.min((height - lift) / tall, width / (1 + (longest - 1) * LEAST_SHOWN), 5.2 * rem);
    return { rows, size, tall, apart: (width - size) / Math.max(1, longest - 1) };
  });
  // Another row is worth it if the cards are crowded, and would stay nearly as large.
  const { rows, size, tall } = layouts.reduce((best, next) =>
    best.apart < THUMB * rem && next.size > 0.9 * best.size ? next : best,
  );
  hand.style.setProperty("--card", `${size}px`);
  const top = lift + (height - lift - tall * size) / 2;
  const buttons = /** @type {HTMLElement[]} */ ([...hand.children]);
  for (const [number, row] of rows.entries()) {
    const step = Math.min(size * 0.9, (width - size) / Math.max(1, row.length - 1));
    const left = (width - size - step * (row.length - 1)) / 2;
    for (const [at, button] of buttons.splice(0, row.length).entries()) {
      button.classList.toggle("tight", rows.length > 1 || step < size * 0.75);
      button.style.setProperty("--x", `${left + at * step}px`);
      button.style.setProperty("--y", `${top + number * ROW_STEP * size}px`);
    }
  }
}

/**
 * Rows of nearly equal length. A row ends a card early or late if that keeps a rank together.
 * @param {HeldCard[]} cards
 * @param {number} count
 * @returns {HeldCard[][]}
 */
function split(cards, count) {
  if (count === 1 || cards.length < 2) return [cards];
  const even = Math.ceil(cards.length / count);
  const partsRanks = (/** @type {number} */ at) => cards[at] && cards[at].rank !== cards[at - 1]?.rank;
  const end = [even, even - 1, even + 1].find((at) => at > 0 && partsRanks(at)) ?? even;
  return [cards.slice(0, end), ...split(cards.slice(end), count - 1)];
}
