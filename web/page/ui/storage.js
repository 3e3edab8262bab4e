// What the browser remembers. Where storage is blocked, it lasts as long as the page.

/** @param {'sessionStorage' | 'localStorage'} store @param {string} key */
export function slot(store, key) {
  /** @type {string | null | undefined} */
  let unsaved;
  return {
    get() {
      try {
        return unsaved === undefined ? window[store].getItem(key) : unsaved;
      } catch {
        return null;
      }
    },
    /** @param {string | null} value */
    set(value) {
      try {
        if (value === null) window[store].removeItem(key);
        else window[store].setItem(key, value);
        unsaved = undefined;
      } catch {
        unsaved = value;
      }
    },
  };
}

/** @template T @param {'sessionStorage' | 'localStorage'} store @param {string} key @param {T} empty */
export function jsonSlot(store, key, empty) {
  const text = slot(store, key);
  return {
    /** @returns {T} */
    get() {
      try {
        return JSON.parse(text.get() ?? 'null') ?? structuredClone(empty);
      } catch {
        return structuredClone(empty);
      }
    },
    /** @param {T} value */
    set: (value) => text.set(JSON.stringify(value)),
  };
}
