// Elements are only ever built here, from nodes and strings. No text is parsed as markup.

export const byId = (id) => document.getElementById(id);

/** `attributes` may hold listeners, such as `onclick`. Absent attributes and children are left out. */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export function chip(label, count, attributes) {
  const counted = count === undefined ? [] : [" ", element("span", { class: "count" }, count)];
  return element("button", { type: "button", class: "chip", ...attributes }, label, ...counted);
}

/**
 * Replaces the children. One with the same `data-key` as an old one only updates it, listeners aside, so that an
 * answer which arrives in the middle of a click, or under the keyboard's focus, interrupts neither.
 */
export function redraw(parent, children) {
  const focused = document.activeElement;
  const old = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  const merged = children.map((child) => {
    const kept = old.get(child.dataset.key);
    if (!kept) return child;
    for (const { name, value } of child.attributes) kept.setAttribute(name, value);
    kept.replaceChildren(...child.childNodes);
    return kept;
  });
  for (const child of old.values()) if (!merged.includes(child)) child.remove();
  merged.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
  if (parent.contains(focused)) focused.focus({ preventScroll: true });
}

/** Chooses a value, adding an option for it if the address asked for one that the menu lacks. */
export function choose(select, options, value, labelOfOther) {
  const all = options.some(([known]) => known === value) ? options : [...options, [value, labelOfOther]];
  select.replaceChildren(...all.map(([known, label]) => element("option", { value: known }, label)));
  select.value = value;
}
