// Elements are only ever built here, from nodes and strings. No text is parsed as markup.

const listeners = new WeakMap();
// What a control holds now is a property. Its attribute only says what it started with.
const liveProperties = ["value", "checked"];
const wanted = new WeakMap();

export const byId = (id) => document.getElementById(id);

/** `attributes` may hold listeners, such as `onclick`. Absent attributes and children are left out. */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  const handlers = {};
  const properties = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("on")) handlers[name.slice(2)] = value;
    else if (liveProperties.includes(name)) properties[name] = value;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) node.toggleAttribute(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...present(children));
  listen(node, handlers);
  wanted.set(node, properties);
  return Object.assign(node, properties);
}

const present = (children) => children.flat(Infinity).filter(Boolean);

function listen(node, handlers) {
  listeners.set(node, handlers);
  for (const type of Object.keys(handlers)) node.addEventListener(type, dispatch);
}

const dispatch = (event) => listeners.get(event.currentTarget)[event.type]?.(event);

/**
 * Makes the children like these, but keeps each node that has the same tag and `data-key`. So an answer which arrives
 * in the middle of a click, or under the keyboard's focus, interrupts neither. A listener must therefore find its node
 * through the event.
 */
export function redraw(parent, ...children) {
  const focused = document.activeElement;
  merge(parent, present(children).map((child) => (child instanceof Node ? child : new Text(child))));
  if (focused !== document.activeElement && parent.contains(focused)) focused.focus({ preventScroll: true });
}

/** A place for a node that draws itself. It is put there once, since moving it would take its focus. */
export function mount(node) {
  return element("div", { "data-key": "mount" }, !node.isConnected && node);
}

function merge(parent, children) {
  const kindOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;
  const old = new Map();
  for (const node of parent.childNodes) old.get(kindOf(node))?.push(node) ?? old.set(kindOf(node), [node]);
  const merged = children.map((child) => {
    const kept = old.get(kindOf(child))?.shift();
    if (kept && kept !== child) patch(kept, child);
    return kept ?? child;
  });
  for (const node of [...old.values()].flat()) node.remove();
  merged.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function patch(node, model) {
  if (node instanceof Text) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  listen(node, listeners.get(model));
  if (model.dataset.key !== "mount") merge(node, [...model.childNodes]);
  const isBeingTyped = node === document.activeElement && node.matches("input:read-write");
  if (!isBeingTyped) Object.assign(node, wanted.get(model));
}
