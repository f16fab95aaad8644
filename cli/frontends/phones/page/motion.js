// What moves: a card on its way to the pile, a notice that comes and goes, and the confetti.

import { byId, element } from "./dom.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Shows an element arriving where it now is.
 * @param {HTMLElement} target
 * @param {DOMRect} from
 */
export function fly(target, from) {
  const to = target.getBoundingClientRect();
  if (still.matches || !to.width || !from.width) return;
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  const start = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
  target.animate({ transform: [start, "none"] }, { duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)" });
}

/**
 * Shows something for a while. A later notice in the same place replaces it.
 * @param {HTMLElement} place
 * @param {number} seconds
 * @param {(Node | string)[]} content
 */
export function flash(place, seconds, ...content) {
  place.replaceChildren(...content);
  for (const animation of place.getAnimations()) animation.cancel();
  place.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] }, seconds * 1000);
}

export function confetti() {
  if (still.matches) return;
  const sky = byId("confetti");
  for (let count = 0; count < 48; count++) {
    const piece = sky.appendChild(element("i"));
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.setProperty("--hue", String(count * 47));
    const end = `translate(${Math.random() * 80 - 40}px, ${sky.clientHeight + 40}px) rotate(${count * 33}deg)`;
    const timing = { duration: 1800 + Math.random() * 1400, delay: Math.random() * 900, easing: "ease-in" };
    piece.animate({ transform: ["none", end] }, timing).onfinish = () => piece.remove();
  }
}
