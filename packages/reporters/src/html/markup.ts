import { makeVisible } from "@vetdiff/core";

/** HTML that is safe to insert. Only this file makes it. */
class Markup {
  constructor(readonly markup: string) {}
}

export type { Markup };

export type HtmlContent = Markup | string | number | false | null | undefined | readonly HtmlContent[];

/** A template in which every string is text, whether it lands in an element or in a quoted attribute. */
export function html(parts: TemplateStringsArray, ...values: HtmlContent[]): Markup {
  let markup = parts[0] ?? "";
  for (let at = 0; at < values.length; at++) markup += render(values[at]) + parts[at + 1];
  return new Markup(markup);
}

/** Text in which each invisible character is spelled out and stands out. */
export function marked(text: string): Markup {
  return new Markup(render(text).replace(/&lt;(?:U\+[\dA-F]{4,6}|0x[\dA-F]{2})&gt;/g, "<mark>$&</mark>"));
}

/** A model's words. Code between backticks is set as code, and no other Markdown counts: no link, no image. */
export function prose(text: string): Markup {
  // A run of newlines is tried from its start only, or a long one would take quadratic time.
  const pieces = text.trim().split(/(?:(?<!\n)\n+)?```[\w+-]*\n([^`]*)\n```\n*|`([^`\n]+)`/);
  return html`${pieces.map((piece, at) => {
    if (!piece || at % 3 === 0) return marked(piece ?? "");
    return html`<code class="${at % 3 === 1 ? "fence" : "span"}">${marked(piece)}</code>`;
  })}`;
}

/** Any name as a part of an id or an address. */
export function slug(name: string): string {
  return name.replace(/[^\w-]/g, (character) => `.${character.charCodeAt(0).toString(16)}.`);
}

function render(value: HtmlContent): string {
  if (value === false || value === null || value === undefined) return "";
  if (Array.isArray(value)) return value.map(render).join("");
  if (value instanceof Markup) return value.markup;
  // A doubled `#` or `:` may start a CI runner's command.
  return makeVisible(String(value)).replace(/[&<>"']|#(?=#)|:(?=:)/g, entity);
}

function entity(character: string): string {
  if (character === "<") return "&lt;";
  return character === ">" ? "&gt;" : `&#${character.charCodeAt(0)};`;
}
