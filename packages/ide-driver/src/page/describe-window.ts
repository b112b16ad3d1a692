import type { Window } from "./dom.js";

/** A page's title, the folder that it has open, and whether it holds any of `marks`. It runs in the window. */
export function describeWindow(marks: string[]): { title: string; folder: string | null; marked: boolean } {
  const { document, location, vscode } = globalThis as unknown as Window;
  const uri = vscode?.context?.configuration?.()?.workspace?.uri;
  const folder = uri
    ? uri.scheme === "file"
      ? uri.path
      : null
    : new URL(location.href).searchParams.get("folder");
  return {
    title: document.title,
    folder: folder?.replace(/^\/(?=[a-z]:)/i, "").replace(/(?<=.)\/$/, "") || null,
    marked: marks.some((mark) => document.querySelector(mark)),
  };
}
