import { type HtmlContent, html } from "@vetdiff/reporters";

/** The page's only way to write HTML. Strings in `content` become text. */
export function fill(parent: Element, content: HtmlContent): void {
  parent.innerHTML = html`${content}`.markup;
}

export function create(content: HtmlContent): HTMLElement {
  const holder = document.createElement("div");
  fill(holder, content);
  return find("*", HTMLElement, holder);
}

export function find<T extends Element>(
  selector: string,
  type: new () => T,
  within: ParentNode = document,
): T {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${selector}.`);
}

export function byId(id: string): HTMLElement {
  return find(`#${id}`, HTMLElement);
}

/** Makes these the children, and leaves alone those that are in place, so that focus and scrolling stay. */
export function setChildren(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export function closest(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
}

export function toast(content: HtmlContent): void {
  fill(byId("toast"), content);
}

export function localTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
