// The way to the program: a long poll for views, and a POST for each input.

/** @import { Input, View } from "./view.js" */

import { stored } from "./stored.js";

/** The program answers a poll within three seconds, so a call that takes this long is dead. */
const WATCHDOG = 6000;
const RETRY = 700;

/** The program said no, and `message` says why in the player's language. */
export class Refusal extends Error {}

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** It is kept before it is first sent, so even a join whose answer is lost keeps its seat. */
function token() {
  if (!/^[0-9a-f]{32}$/.test(stored.get("token") ?? "")) stored.set("token", randomId());
  return stored.get("token");
}

/** @type {Set<AbortController>} */
const underWay = new Set();
let failures = 0;
/** @type {(lost: boolean) => void} */
let tellLost = () => {};

/** @param {typeof tellLost} listener Told whether the program is out of reach. */
export function onLost(listener) {
  tellLost = listener;
}

/** After a phone's sleep, a connection can look alive and be dead. So every call starts again. */
export function callAgain() {
  for (const attempt of underWay) attempt.abort("again");
}

addEventListener("pageshow", callAgain);
addEventListener("online", callAgain);
document.addEventListener("visibilitychange", () => document.hidden || callAgain());

/**
 * Keeps trying until the program answers. That is safe, since no call counts twice.
 * @param {string} path
 * @param {object} body
 */
export async function call(path, body = {}) {
  for (;;) {
    const attempt = new AbortController();
    const watchdog = setTimeout(() => attempt.abort(), WATCHDOG);
    underWay.add(attempt);
    try {
      const answer = await post(path, body, attempt.signal);
      failures = 0;
      tellLost(false);
      return answer;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (attempt.signal.reason === "again") continue;
      failures += 1;
      tellLost(failures > 1 || attempt.signal.aborted);
    } finally {
      clearTimeout(watchdog);
      underWay.delete(attempt);
    }
    await pause(RETRY);
  }
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function post(path, body, signal) {
  const headers = new Headers({ "Authorization": `Bearer ${token()}`, "Content-Type": "application/json" });
  const language = stored.get("language");
  if (language) headers.set("Accept-Language", language);
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  // Sending it again would fail again, and hold up every later input.
  if (response.status === 400) throw new Refusal();
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.refusal);
  return answer;
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @type {View | null} */
let newest = null;
/** @type {(view: View | null, why?: string) => void} */
let show = () => {};
/** @type {Promise<unknown>} */
let lastInput = Promise.resolve();

/**
 * Polls for as long as the page is open. Without a seat it goes on asking, since the match that
 * it had a seat at may be resumed.
 * @param {typeof show} listener Given each newer view, or null while this phone has no seat.
 */
export async function follow(listener) {
  show = listener;
  for (;;) {
    const asked = newest;
    try {
      const { view } = await call("view", { after: newest?.version ?? null });
      if (view) take(view);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (newest !== asked) continue;
      show((newest = null), error.message);
      await pause(RETRY);
    }
  }
}

/** Fetches the view again, as after a change of language. */
export async function refresh() {
  if (newest) take((await call("view", { after: null })).view);
}

/** @param {View} view Answers can overtake each other, so it may be older than what is shown. */
export function take(view) {
  const [run, number] = view.version;
  if (run !== newest?.version[0] || number >= newest.version[1]) show((newest = view));
}

/**
 * Sends inputs one at a time, in the order in which they were made. Throws `Refusal`.
 * @param {View} seen
 * @param {Input} input
 * @returns {Promise<string[]>} The lines that answer it, if it asked something.
 */
export function send(seen, input) {
  const body = { id: randomId(), seen: seen.version, ...input };
  const sent = lastInput.then(async () => {
    const { view, lines } = await call("input", body);
    take(view);
    return lines;
  });
  lastInput = sent.catch(() => {});
  return sent;
}
