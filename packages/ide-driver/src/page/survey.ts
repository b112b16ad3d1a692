import type { IdeProfile } from "../profiles.js";
import type { Element, Parent, Text, Window } from "./dom.js";

export type Kind = "apply" | "applyAll" | "undo" | "undoAll" | "undoLast" | "expand" | "confirm";

export interface Control {
  /** `unsettled` is a button that says its work is under way, or has failed. */
  kind: Kind | "unsettled";
  name: string;
  /** The file that it is for, as the panel names it. */
  label: string | null;
  enabled: boolean;
  /** Its row, from 1, in a list that draws only the rows in view. */
  row: number | null;
}

export interface Survey {
  /** How many panels are in view. */
  panels: number;
  busy: boolean;
  /** What an open dialog says, less its buttons. */
  dialog: string | null;
  controls: Control[];
  /** The length of the list, when it draws only some rows. */
  rows: number;
  pressed: Control | null;
}

export interface SurveyOrder {
  profile: IdeProfile;
  /** The whole document is the panel, unless it has one within. */
  whole: boolean;
  /** Found and pressed in one step, since a list reuses a row's elements for other files. */
  press?: { kind: Kind; label: string | null };
  scroll?: "up" | "down";
}

/** Says what a panel offers. It runs in the window. */
export function survey({ profile, whole, press, scroll }: SurveyOrder): Survey {
  const { document, innerWidth, MouseEvent, WheelEvent } = globalThis as unknown as Window;
  const all = (root: Parent, selectors: string[]) =>
    selectors.length > 0 ? [...root.querySelectorAll(selectors.join(","))] : [];
  const nearest = (element: Element, selectors: string[]) =>
    selectors.length > 0 ? element.closest(selectors.join(",")) : null;
  // Some panels park stale copies of their buttons beside the window.
  const shows = (element: Element) => {
    const { left, right, width } = element.getBoundingClientRect();
    return (
      element.checkVisibility({ checkVisibilityCSS: true }) && width > 0 && right > 0 && left < innerWidth
    );
  };
  const nameOf = (element: Element) =>
    (element.getAttribute("aria-label") || element.textContent.trim() || element.getAttribute("title") || "")
      .replace(/\s+/g, " ")
      .replace(/\s*\(?(?:(?:Ctrl|Cmd|Alt|Shift)\+|[⌘⌥⌃⇧⏎↵⌫])\S*$/, "")
      .trim();
  const among = (names: string[], name: string) =>
    names.some((one) => one.toLowerCase() === name.toLowerCase());
  const innermost = (list: Element[]) => list.filter((a) => !list.some((b) => a !== b && a.contains(b)));

  const own = innermost(all(document, profile.panel).filter(shows));
  const panels = own.length === 0 && whole && document.body ? [document.body] : own;
  const within = (selectors: string[]) => panels.flatMap((panel) => all(panel, selectors));
  const dialog = all(document, profile.dialog).findLast(
    (element) => shows(element) && !panels.some((panel) => element.contains(panel)),
  );

  const found: { element: Element; kind: Control["kind"] }[] = [];
  const buttons = within(profile.button).filter((button) => {
    const item = nearest(button, profile.hoverButton) && nearest(button, profile.item);
    return shows(item ?? button) && !dialog?.contains(button);
  });
  const kindOf = (name: string) =>
    (["apply", "applyAll", "undo", "undoAll"] as const).find((kind) => among(profile[kind], name)) ??
    (/^(applying|saving|keeping|accepting|undoing|rejecting|reverting|retry|try again|failed)\b/i.test(name)
      ? "unsettled"
      : null);
  // A word inside a longer label, such as the "apply" of "Don't apply", is no button of its own.
  const named = buttons.filter((button) => {
    const outer = button.parentElement?.closest("button");
    return kindOf(nameOf(button)) && (!outer || nameOf(outer) === nameOf(button));
  });
  for (const element of innermost(named))
    found.push({ element, kind: kindOf(nameOf(element)) ?? "unsettled" });
  for (const kind of ["undoLast", "expand"] as const)
    for (const element of innermost(within(profile[kind]).filter(shows))) found.push({ element, kind });
  const answers = dialog ? all(dialog, ["button", '[role="button"]', ...profile.button]) : [];
  const wordsOf = (node: Element | Text): string => {
    if (node.nodeType !== 1) return node.nodeType === 3 ? node.textContent : "";
    const isRead = !answers.includes(node) && node.checkVisibility({ checkVisibilityCSS: true });
    return isRead ? [...node.childNodes].map(wordsOf).join(" ") : "";
  };
  const asked = dialog ? wordsOf(dialog).replace(/\s+/g, " ").trim() : null;
  const opening = asked
    ?.toLowerCase()
    .replace(/^(?:this will|(?:do you want|are you sure you want|would you like) to) /, "");
  const isAboutUndo = profile.question.some((start) => opening?.startsWith(start.toLowerCase()));
  for (const element of isAboutUndo ? answers : [])
    if (shows(element) && among(profile.confirm, nameOf(element))) found.push({ element, kind: "confirm" });

  const labelsIn = (box: Element) => {
    const marked = [box, ...all(box, ["*"])].filter((inner) =>
      profile.path.some((one) => inner.matches(one)),
    );
    const given = marked.map((inner) => {
      const text = ["data-path", "aria-label", "title"].map((name) => inner.getAttribute(name)).find(Boolean);
      return (text ?? inner.textContent).replace(/ • .*/s, "").trim();
    });
    const written = () =>
      all(box, ["*"])
        .filter(
          (inner) => inner.childElementCount === 0 && !inner.closest("pre,code,p,button,.monaco-editor"),
        )
        .map((inner) => inner.textContent.trim())
        .filter((text) => /^[^\s:]*\.[A-Za-z]\w*$/.test(text));
    return [...new Set(given.length > 0 ? given : written())];
  };
  // Without a card to go by, it is the one file that is named nearest the button and shared with no other.
  const labelOf = (element: Element, kind: Control["kind"]) => {
    const item = nearest(element, profile.item);
    for (let box = item ?? element.parentElement; box && !panels.includes(box); box = box.parentElement) {
      const inside = found.filter((other) => other.kind === kind && box?.contains(other.element));
      if (!item && new Set(inside.map((other) => nameOf(other.element))).size < inside.length) return null;
      const labels = labelsIn(box);
      if (item || labels.length > 0) return labels.length === 1 ? (labels[0] ?? null) : null;
    }
    return null;
  };
  const controls = found.map(
    ({ element, kind }): Control => ({
      kind,
      name: nameOf(element),
      label: ["apply", "undo", "unsettled"].includes(kind) ? labelOf(element, kind) : null,
      enabled: !element.closest(':disabled, [aria-disabled="true"], .disabled'),
      row: Number(nearest(element, profile.item)?.getAttribute("aria-posinset")) || null,
    }),
  );

  const busy = within(profile.busy).some(shows);
  const fits = ({ kind, label, enabled }: Control) =>
    kind === press?.kind && label === press.label && enabled;
  const at = press?.kind === "undoLast" ? controls.findLastIndex(fits) : controls.findIndex(fits);
  const mayPress = panels.length === 1 && (press?.kind === "confirm" || (!busy && !dialog));
  const target = mayPress ? found[at]?.element : undefined;
  for (const type of ["mousedown", "mouseup", "click"])
    target?.dispatchEvent(new MouseEvent(type, { bubbles: true, cancelable: true, detail: 1 }));

  const [item] = within(profile.item).filter(shows);
  if (scroll) {
    const deltaY = scroll === "down" ? 120 : -120;
    item?.dispatchEvent(
      new WheelEvent("wheel", { bubbles: true, cancelable: true, deltaY, wheelDeltaY: -deltaY }),
    );
  }
  return {
    panels: panels.length,
    busy,
    dialog: asked?.slice(0, 200) ?? null,
    controls,
    rows: Number(item?.getAttribute("aria-setsize")) || 0,
    pressed: (target && controls[at]) ?? null,
  };
}
