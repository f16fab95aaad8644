// Making and finding elements. Text only ever becomes a text node.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {(Node | string)[]} children
 */
export function element(tag, classes = "", ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children.flatMap((child) => (typeof child === "string" ? withPips(child) : [child])));
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * One of the shapes in index.html.
 * @param {string} id
 * @param {Record<string, number>} place
 */
export function shape(id, place = {}) {
  return svg("use", { href: `#${id}`, ...place });
}

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: `icon ${name}`, "aria-hidden": "true" }, [shape(name)]);
}

/**
 * A live region speaks at each change, even to the same words, so those are left alone.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.replaceChildren(...withPips(text));
}

/**
 * A phone would show a suit's character as an emoji, so each is drawn over an unseen one.
 * Its rank and a stop after it go into the same span, so that no line breaks between them.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function withPips(text) {
  return text.split(/(\w{0,2}[♠♥♦♣](?!\ufe0f)[.,!。、]?)/).map((part, at) => {
    if (at % 2 === 0) return part;
    const [rank, character, stop] = part.split(/([♠♥♦♣])/);
    const suit = shape(`suit-${"SHDC"["♠♥♦♣".indexOf(character)]}`);
    const [pip, unseen] = [element("span", "pip"), element("span")];
    unseen.textContent = character;
    pip.append(rank, svg("svg", { "aria-hidden": "true" }, [suit]), unseen, stop);
    return pip;
  });
}

/** @type {WeakMap<Element, Map<string, HTMLElement>>} */
const children = new WeakMap();

/**
 * Gives `parent` one child for each item. An item keeps its element for as long as it keeps its
 * key, so focus, a press that has begun and a running animation all survive a new view.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} make
 */
export function keep(parent, items, keyOf, make) {
  const old = children.get(parent) ?? new Map();
  /** @type {Map<string, HTMLElement>} */
  const kept = new Map(items.map((item) => [keyOf(item), old.get(keyOf(item)) ?? make(item)]));
  children.set(parent, kept);
  for (const [key, child] of old) if (!kept.has(key)) child.remove();
  const wanted = [...kept.values()];
  wanted.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
  return wanted;
}
