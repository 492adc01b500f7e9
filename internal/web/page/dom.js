// Small helpers for the document. Text always goes in as text, never as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is not a ${type.name}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => find(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Sets CSS variables.
 * @param {HTMLElement} target
 * @param {Record<string, string | number>} variables
 */
export function style(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, String(value));
}

const digits = new Intl.NumberFormat("en");

/** @param {number} n */
export const number = (n) => digits.format(n);

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function say(text) {
  element("spoken").textContent = text;
}

/**
 * Runs an action, and shows why it failed, unless it was cancelled.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action, notice = element("fault")) {
  notice.hidden = true;
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name === "AbortError") return;
    notice.textContent = sentence(error.message);
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  }
}

/**
 * Copies text, says so on the button, and reports whether the browser allowed it.
 * @param {string} text
 * @param {HTMLButtonElement} source
 */
export async function copy(text, source) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  const label = (source.dataset.label ??= source.textContent ?? "");
  source.textContent = "Copied";
  say("Copied");
  setTimeout(() => (source.textContent = label), 1500);
  return true;
}
