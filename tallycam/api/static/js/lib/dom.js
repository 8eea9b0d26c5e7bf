// Building elements. Strings become text nodes and never markup, so names are safe everywhere.

const SVG = "http://www.w3.org/2000/svg";

const nodes = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...value.split(" ").filter(Boolean));
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...nodes(rest));
  return element;
}

/** `h("p.soft", {id: "a"}, "text", child)`. Attributes are optional; `false` and `null` children are left out. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

export const svg = (selector, ...rest) =>
  build((tag) => document.createElementNS(SVG, tag), selector, rest);

export const icon = (name) =>
  svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `/static/icons.svg#${name}` }));

const FOCUSABLE = "a, button, input, select, summary";

const identity = (element) =>
  element.dataset.key ?? element.getAttribute("aria-label") ?? element.textContent;

/** Replaces an element's children. The keyboard's focus moves to the control that takes the old one's place. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  parent.replaceChildren(...nodes(children));
  if (focused && focused !== parent) {
    const controls = [...parent.querySelectorAll(FOCUSABLE)];
    controls
      .find((control) => identity(control) === identity(focused))
      ?.focus({ preventScroll: true });
  }
  return parent;
}

/**
 * An element that is redrawn by `show(data)`, but only when the data has changed: a button that
 * was replaced between press and release would lose the tap.
 */
export function region(selector, draw) {
  const element = h(selector);
  let drawn;
  element.show = (...data) => {
    const next = JSON.stringify(data);
    if (next !== drawn) fill(element, draw(...data));
    drawn = next;
    return element;
  };
  return element;
}

export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
