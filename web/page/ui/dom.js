// Building elements. Strings only ever become text nodes, so nothing that a player wrote is markup.

/** @import { Request } from '../../wire.js' */

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {Node | string | false | null | undefined} Item
 * @typedef {Item | Item[]} Child
 * @typedef {Request | string | [command: string, value: string]} Effect
 */

/** @param {Child[]} children */
const nodes = (children) =>
  children.flat().flatMap((child) => (child ? [typeof child === 'string' ? new Text(child) : child] : []));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0 || value === '') element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {string} selector a tag and its classes, as in `p.note` @param {Attributes} attributes @param {Child[]} children */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  return fill(document.createElement(tag), { class: classes.join(' ') || null, ...attributes }, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** A long name wraps after an underscore, as it does after a dash. @param {string} name */
export const breakable = (name) => name.split(/(?<=_)/).flatMap((part, index) => (index ? [el('wbr'), part] : [part]));

/** Text that only a screen reader gets. @param {string} text */
export const spoken = (text) => el('span.spoken', {}, text);

/**
 * A button that sends a request, or runs one of the page's own commands.
 * @param {string} label
 * @param {Effect} effect
 * @param {{key?: string, look?: string, detail?: string, name?: string, title?: string, disabled?: boolean, repeats?: boolean}} options
 *   `repeats` is for one that people mean to press several times running
 */
export function button(label, effect, { key, look, detail, name, title, disabled, repeats } = {}) {
  const [command, value] = typeof effect === 'string' ? [effect] : Array.isArray(effect) ? effect : [];
  const attributes = {
    type: 'button',
    'data-key': label,
    'data-look': look,
    'data-command': command,
    value,
    'data-send': !command && JSON.stringify(effect),
    'data-repeats': repeats,
    'aria-keyshortcuts': key,
    'aria-label': name,
    title,
    disabled,
  };
  return el(
    'button',
    attributes,
    label,
    detail && el('small', {}, detail),
    key && el('kbd', { 'aria-hidden': 'true' }, key),
  );
}

/** Saves a file. @param {string} name @param {string[]} parts @param {string} type */
export function download(name, parts, type) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const formById = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** @param {HTMLFormElement} form @param {string} name */
export const fieldOf = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** Leaves a field alone if it is right, since setting it moves the caret. @param {HTMLInputElement} field @param {string} value */
export function setValue(field, value) {
  if (field.value !== value) field.value = value;
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.tagName} ${node.getAttribute('data-key') ?? node.classList[0]}` : 'text';

/**
 * Gives `parent` these children, keeping the nodes that are already there so that
 * focus stays put and only what is new is animated.
 * @param {Element} parent @param {Child[]} children
 */
export function patch(parent, ...children) {
  const old = [...parent.childNodes];
  for (const wanted of nodes(children)) {
    const index = old.findIndex((node) => identity(node) === identity(wanted));
    if (index < 0) {
      parent.insertBefore(wanted, old[0] ?? null);
    } else {
      old.splice(0, index).forEach((node) => node.remove());
      update(/** @type {Node} */ (old.shift()), wanted);
    }
  }
  old.forEach((node) => node.remove());
}

/** @param {Node} node @param {Node} wanted */
function update(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node instanceof Element && wanted instanceof Element) {
    // Whether a section is unfolded is the reader's business.
    wanted.toggleAttribute('open', node.hasAttribute('open'));
    for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of wanted.attributes) node.setAttribute(name, value);
    patch(node, [...wanted.childNodes]);
  } else {
    node.nodeValue = wanted.nodeValue;
  }
}
