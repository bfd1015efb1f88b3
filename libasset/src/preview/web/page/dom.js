// Builds the document. Names reach it only as text nodes.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {() => void} onClick @param {string} className @param {(Node | string)[]} children */
export const makeButton = (onClick, className, ...children) =>
  Object.assign(make("button", className, ...children), {onclick: onClick});

/**
 * A name with its folders in a quieter colour.
 * @param {string} name
 */
export function makeName(name) {
  const leaf = name.search(/[^/]*(\/\d+)?$/);
  return make(
    "span",
    "name",
    make("span", "quiet", name.slice(0, leaf)),
    make("span", "", name.slice(leaf)),
  );
}

/** @param {Element} element @param {boolean} pressed */
export const setPressed = (element, pressed) => element.setAttribute("aria-pressed", `${pressed}`);

/** Returns a function that says whether its arguments differ from those of its last call. */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (/** @type {unknown[]} */ ...inputs) => {
    const before = last;
    last = inputs;
    return inputs.length !== before?.length || inputs.some((input, i) => input !== before[i]);
  };
}
