import type { Lens } from "@vetdiff/core";

export const style: Lens = {
  id: "style",
  category: "style",
  description: "Departures from the project's own conventions",
  prompt: `Review for style. The standard is this project's own: its written rules first, then the code around the change, then the settled conventions of the language. For each issue cite the rule or the neighbouring code that sets the convention.

Look for:
- A breach of a rule in the project's instructions.
- Names of files, types, functions or constants whose case, prefix or vocabulary differs from their neighbours'.
- A second way to do what the project already does one way: imports, exports, errors, logging, asynchronous code, test layout.
- Idioms carried over from another language, or deprecated forms where the surrounding code uses the current one.
- Lint or type suppressions added without a reason.
- Misspelt identifiers and messages; user-facing text that departs from the product's terms or tone.
- Mixed indentation or line endings, and unrelated reformatting that buries the real change.

Leave alone: wrapping, quotes, import order and whatever else a formatter settles; generated and vendored code; lines that the change only moved; and your own preferences where the project shows none. Report a repeated departure once and say that it recurs.

Severity:
- blocker: never for style.
- high: never for style, unless the project's rules say so.
- medium: breaks a written rule of the project, or misspells a name that is about to become public.
- low: departs from a convention that the surrounding code clearly keeps.
- nit: cosmetic, and the author may ignore it.

If the change reads like the code around it, finding nothing is a good answer.`,
};
