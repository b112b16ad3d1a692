// The functions in this folder are sent to a window as text, so each may use nothing from outside itself.
// These are the few parts of the DOM that they need: TypeScript's own would join every package's globals.

export interface Parent {
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): Iterable<Element>;
}

export interface Text {
  nodeType: 3 | 8;
  textContent: string;
}

export interface Element extends Parent {
  nodeType: 1;
  childNodes: Iterable<Element | Text>;
  parentElement: Element | null;
  children: Iterable<Element>;
  childElementCount: number;
  textContent: string;
  getAttribute(name: string): string | null;
  matches(selector: string): boolean;
  closest(selector: string): Element | null;
  contains(other: Element | null): boolean;
  checkVisibility(options: { checkVisibilityCSS: boolean }): boolean;
  getBoundingClientRect(): { left: number; right: number; width: number; height: number };
  dispatchEvent(event: unknown): boolean;
}

export interface Window {
  document: Parent & { body: Element | null; title: string; activeElement: Element | null };
  location: { href: string };
  innerWidth: number;
  MouseEvent: new (type: string, options: object) => unknown;
  WheelEvent: new (type: string, options: object) => unknown;
  /** On the desktop only. */
  vscode?: { context?: { configuration?(): { workspace?: { uri?: { scheme: string; path: string } } } } };
}
