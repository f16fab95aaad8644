// Tells what is new in a view: banners, chat, sounds, and lines for a screen reader.

/** @import { View } from "./view.js" */

import { byId, element, setText } from "./dom.js";
import { confetti, flash } from "./motion.js";
import { play } from "./sound.js";

const MOST_SPOKEN = 6;

/**
 * @param {View} view
 * @param {View | undefined} before Without one, nothing is new: the page has only just come.
 */
export function announce(view, before) {
  const told = view.log.filter((line) => line.tone === "plain" || line.tone === "warning");
  setText(byId("latest"), view.dealing || view.pile.at(-1)?.gift ? "" : (told.at(-1)?.text ?? ""));
  if (!before) return;

  const heard = before.log.at(-1)?.number ?? -1;
  const lines = view.log.filter((line) => line.number > heard);
  const spoken = byId("spoken");
  spoken.append(...lines.slice(-MOST_SPOKEN).map((line) => element("p", "", line.aloud)));
  while (spoken.children.length > MOST_SPOKEN) spoken.children[0].remove();

  const chat = lines.filter((line) => line.tone === "chat").at(-1);
  if (chat && !byId("chat").hasAttribute("open")) {
    flash(byId("remark"), 4, element("span", "", chat.text));
    byId("unread").hidden = false;
  }

  const { banners } = view;
  if (banners.length && banners[0].number !== before.banners[0]?.number && !view.board) {
    const { headline, text } = banners.find((banner) => banner.headline) ?? banners[0];
    flash(byId("banner"), 2.6, element("b", "", headline), element("span", "", text));
    if (headline) play("moment");
  }

  if (view.board?.won && !before.board?.won) {
    confetti();
    play("winner");
  } else if (view.bells > before.bells) {
    play("turn");
  }
}
