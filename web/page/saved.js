// What the browser remembers. Where storage is blocked, it lasts as long as the page.

/** @param {'sessionStorage' | 'localStorage'} store @param {string} key */
function slot(store, key) {
  /** @type {string | null} */
  let unsaved = null;
  return {
    get() {
      try {
        return window[store].getItem(key);
      } catch {
        return unsaved;
      }
    },
    /** @param {string | null} value */
    set(value) {
      try {
        if (value === null) window[store].removeItem(key);
        else window[store].setItem(key, value);
      } catch {
        unsaved = value;
      }
    },
  };
}

/** Each tab is its own player, and still is after a reload. */
export const tabToken = slot('sessionStorage', 'token');

/** An account outlives the tab. */
export const accountToken = slot('localStorage', 'token');

/** A switch that is on until it is turned off. @param {string} name */
export const preference = (name) => slot('localStorage', `preference.${name}`);
