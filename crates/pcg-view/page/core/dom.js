// Describes elements as plain values, and brings the document into line with them. Elements are
// kept where they can be, so focus and drags outlast a redraw. Text only ever becomes a text node.

/** @typedef {{ tag: string, props: Record<string, any>, children: Child[] }} Tag */
/** @typedef {Tag | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Array<Child>} Children */

const SVG = new Set(["svg", "path"]);
const PROPERTIES = new Set(["value", "checked", "disabled", "selected"]);

/** @type {WeakMap<Node, Tag>} */
const described = new WeakMap();

/**
 * @param {string} name A tag, then any classes: `button.primary`.
 * @param {Record<string, any>} props Attributes and `on…` handlers. A new `key` makes a new element.
 * @param {Children} children
 * @returns {Tag}
 */
export function h(name, props = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: all || undefined }, children };
}

/** @param {Child} child @returns {Array<Tag | string>} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  // What is left out keeps its place, so that its siblings keep their elements.
  if (typeof child === "boolean" || child === null || child === undefined) return [""];
  return [typeof child === "number" ? String(child) : child];
}

/** @param {Element} parent @param {Child} content */
export function render(parent, content) {
  const children = flatten(content);
  children.forEach((child, at) => {
    const old = parent.childNodes[at];
    const node = old && fits(old, child) ? old : create(child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
    if (typeof child !== "string") update(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Node} node @param {Tag | string} child */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = described.get(node);
  return old?.tag === child.tag && old.props.key === child.props.key && old.props.type === child.props.type;
}

/** @param {Tag | string} child */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  if (SVG.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

/** @param {HTMLElement} element @param {Tag} tag */
function update(element, tag) {
  const old = described.get(element)?.props ?? {};
  described.set(element, tag);
  render(element, tag.children);
  for (const name of Object.keys({ ...old, ...tag.props })) {
    const value = tag.props[name];
    // The user may have changed a control in a way that was refused. A slider's thumb is left to the hand on it.
    const hasStrayed = ["value", "checked"].includes(name) && value !== undefined && tag.props.type !== "range" && Reflect.get(element, name) !== value;
    if ((value === old[name] && !hasStrayed) || name === "key") continue;
    if (name === "style") element.style.cssText = value ?? "";
    else if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (PROPERTIES.has(name)) Reflect.set(element, name, value ?? "");
    else if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A handler that is given the control on which the event happened.
 * @param {(control: HTMLInputElement) => void} handle
 */
export function withControl(handle) {
  return (/** @type {Event} */ event) => handle(/** @type {HTMLInputElement} */ (event.currentTarget));
}

/**
 * A form's handler that is given its fields by name.
 * @param {(fields: Record<string, string>) => void} handle
 */
export function withFields(handle) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    const data = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    handle(Object.fromEntries([...data].map(([name, value]) => [name, String(value).trim()])));
  };
}
