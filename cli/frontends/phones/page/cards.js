// Playing cards, drawn in SVG from the shapes in index.html. A card is 100 wide and 140 high.

/** @import { Card } from "./view.js" */

import { element, shape, svg } from "./dom.js";

const [LEFT, MIDDLE, RIGHT] = [40, 50, 60];

/** The pips above the centre line. Each has a twin below, upside down. */
const MIRRORED = /** @type {Record<string, number[][]>} */ ({
  2: [[MIDDLE, 36]],
  3: [[MIDDLE, 32]],
  4: [[LEFT, 36], [RIGHT, 36]],
  5: [[LEFT, 36], [RIGHT, 36]],
  6: [[LEFT, 32], [RIGHT, 32]],
  7: [[LEFT, 30], [RIGHT, 30]],
  8: [[LEFT, 30], [RIGHT, 30], [MIDDLE, 50]],
  9: [[LEFT, 22], [RIGHT, 22], [LEFT, 53], [RIGHT, 53]],
  10: [[LEFT, 22], [RIGHT, 22], [LEFT, 55], [RIGHT, 55], [MIDDLE, 38]],
});
const UNMIRRORED = /** @type {Record<string, number[][]>} */ ({
  3: [[MIDDLE, 70]],
  5: [[MIDDLE, 70]],
  6: [[LEFT, 70], [RIGHT, 70]],
  7: [[LEFT, 70], [RIGHT, 70], [MIDDLE, 50]],
  8: [[LEFT, 70], [RIGHT, 70]],
  9: [[MIDDLE, 70]],
});

/** @param {Card} card */
export function cardFace(card) {
  const parts = typeof card.held === "number" ? rankToBomb(card) : bothWaysUp(card);
  const picture = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, parts);
  const face = element("span", `card suit-${card.suit || "none"}`, picture);
  if (card.shows) {
    const { rank, suit } = card.shows;
    const badge = element("span", `shows suit-${suit || "none"}`, rank);
    if (suit) badge.append(svg("svg", { viewBox: "0 0 20 20" }, [pip(suit, 10, 10, 20)]));
    face.append(badge);
  }
  return face;
}

/** @param {Card} card */
function bothWaysUp(card) {
  const half = () => [...corner(card), ...upperHalf(card)];
  const mirrored = svg("g", { transform: "rotate(180 50 70)" }, half());
  const { rank, suit } = card;
  if (!suit || "JQK".includes(rank)) return [...half(), mirrored, ...centre(card)];
  // In a tight hand, rows of half-covered pips are a blur. One large pip stands for them there.
  const pips = svg("g", { class: "pips" }, [...upperHalf(card), mirrored, ...centre(card)]);
  return [...corner(card), pips, svg("g", { class: "emblem" }, [pip(suit, 30, 113, 40)])];
}

/** @param {Card} card */
function rankToBomb({ rank, held }) {
  return [
    svg("text", { class: "rank", x: 34, y: 48 }, [rank]),
    svg("text", { class: "held", x: 34, y: 75 }, [held ? `×${held}` : ""]),
  ];
}

/** @param {Card} card */
function corner({ rank, suit }) {
  if (!suit) return [shape("star", { x: 2, y: 6, width: 27, height: 27 })];
  const narrowed = rank.length > 1 ? { textLength: 27, lengthAdjust: "spacingAndGlyphs" } : {};
  return [svg("text", { x: 16, y: 32, ...narrowed }, [rank]), pip(suit, 16, 49, 23)];
}

/** @param {Card} card */
function upperHalf({ rank, suit }) {
  if (!suit || rank === "A") return [];
  const pips = MIRRORED[rank];
  return pips ? pips.map(([x, y]) => pip(suit, x, y, 17)) : [shape(`court-${rank}`)];
}

/** @param {Card} card */
function centre({ rank, suit }) {
  if (!suit) return [shape("jester")];
  if (rank === "A") return [pip(suit, MIDDLE, 72, 46)];
  return (UNMIRRORED[rank] ?? []).map(([x, y]) => pip(suit, x, y, 17));
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  return shape(`suit-${suit}`, { x: x - size / 2, y: y - size / 2, width: size, height: size });
}
