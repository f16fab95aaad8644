// What slides over the table: the chat, the menu with the rules, and a question or an answer.

/** @import { Input, View } from "./view.js" */

import { byId, element, keep, setText } from "./dom.js";
import { Refusal, send } from "./link.js";
import { soundIsOn, toggleSound } from "./sound.js";
import { words } from "./words.js";

const [chat, menu, dialog] = ["chat", "menu", "dialog"].map((id) => /** @type {HTMLDialogElement} */ (byId(id)));
const [message, operand] = ["message", "operand"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));

/** @type {View} */
let view;
/** @type {string | undefined} The program's question that the dialog was last opened for. */
let asked;
/** What closing the dialog in any other way than by its buttons means. */
let dismiss = () => {};

/** @param {View} next */
export function drawSheets(next) {
  const reviewCame = next.review.length > 0 && view?.review.length === 0;
  view = next;
  if (reviewCame) openDialog(next.review, { [words.close]: () => {} });
  if (chat.open) drawLog();
  if (menu.open) drawMenu();
  const { question } = next;
  if (question?.text === asked) return;
  asked = question?.text;
  if (!question) return dialog.close();
  const answer = (/** @type {boolean} */ yes) => () => carryOut({ kind: "decided", yes });
  openDialog([question.text], { [words.cancel]: answer(false), [question.yes]: answer(true) });
  dismiss = answer(false);
}

export function closeSheets() {
  for (const sheet of [chat, menu, dialog]) sheet.close();
}

// A tap beside a sheet lands on its backdrop, and closes it.
for (const sheet of [chat, menu]) {
  sheet.addEventListener("click", ({ target, clientY }) => {
    if (target === sheet && clientY < sheet.getBoundingClientRect().top) sheet.close();
  });
}

// The chat

byId("open-chat").addEventListener("click", () => {
  byId("unread").hidden = true;
  chat.showModal();
  drawLog();
  byId("log").scrollTop = byId("log").scrollHeight;
});

byId("say").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = message.value.trim();
  message.value = "";
  if (!text) return;
  setText(byId("chat-refusal"), "");
  try {
    await send(view, { kind: "wrote", text });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    message.value ||= text;
    setText(byId("chat-refusal"), error.message);
  }
});

function drawLog() {
  const log = byId("log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  keep(log, view.log, JSON.stringify, (line) => element("li", line.tone, line.text));
  if (atEnd) log.scrollTop = log.scrollHeight;
}

// The menu

byId("open-menu").addEventListener("click", () => {
  drawMenu();
  menu.showModal();
});

byId("sound").addEventListener("click", () => {
  toggleSound();
  drawMenu();
});

function drawMenu() {
  const offers = view.offers.filter((offer) => offer.place === "menu");
  keep(byId("menu-offers"), offers, (offer) => offer.label, ({ label }) => {
    const button = element("button", "", label);
    button.addEventListener("click", () => {
      menu.close();
      take(label);
    });
    return button;
  });
  byId("sound").setAttribute("aria-pressed", String(soundIsOn()));
  keep(byId("rules"), view.rules, String, (rule) => element("li", "", rule));
}

/** @param {string} label */
function inMenu(label) {
  return view.offers.find((each) => each.place === "menu" && each.label === label);
}

/**
 * Play goes on while a name is typed or chosen, so the offer is looked up again at the end.
 * @param {string} label
 */
function take(label) {
  const { choices = [], needsText = false } = inMenu(label) ?? {};
  const press = (choice = "") => () => {
    const offer = choice ? inMenu(label)?.choices.find((it) => it.label === choice) : inMenu(label);
    if (needsText && !operand.value.trim()) return;
    if (offer) carryOut({ kind: "pressed", offer: offer.id, cards: [], text: operand.value.trim() });
  };
  const cancel = { [words.cancel]: () => {} };
  if (choices.length) {
    openDialog([label], { ...Object.fromEntries(choices.map((it) => [it.label, press(it.label)])), ...cancel });
  } else if (needsText) {
    openDialog([label], { ...cancel, [words.ok]: press() }, true);
  } else {
    press()();
  }
}

/**
 * Sends an input, and shows its answer or why it was refused.
 * @param {Input} input
 */
async function carryOut(input) {
  const lines = await send(view, input).catch((error) => {
    if (error instanceof Refusal) return [error.message];
    throw error;
  });
  if (lines.length) openDialog(lines, { [words.close]: () => {} });
}

// The dialog

dialog.addEventListener("cancel", () => dismiss());

operand.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (byId("answers").lastElementChild).click();
});

/**
 * @param {string[]} lines
 * @param {Record<string, () => void>} answers What each button does, by its label.
 * @param {boolean} takesText
 */
function openDialog(lines, answers, takesText = false) {
  dismiss = () => {};
  byId("dialog-text").replaceChildren(...lines.map((line) => element("p", "", line)));
  operand.hidden = !takesText;
  operand.value = "";
  byId("answers").replaceChildren(
    ...Object.entries(answers).map(([label, act]) => {
      const button = element("button", "", label);
      button.addEventListener("click", () => {
        dialog.close();
        act();
      });
      return button;
    }),
  );
  if (!dialog.open) dialog.showModal();
}
