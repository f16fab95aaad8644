// What the browser keeps between visits: the seat's token, the last name, and two preferences.

/** @type {Map<string, string>} */
const forThisVisit = new Map();

/** A browser that is set to block site data throws. The seat then lasts until a reload. */
export const stored = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(key) ?? forThisVisit.get(key);
    } catch {
      return forThisVisit.get(key);
    }
  },

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      forThisVisit.set(key, value);
    }
  },
};
