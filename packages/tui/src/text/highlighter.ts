import { type Engine, LANGUAGES, type Language } from "./languages.js";
import { type Row, type Span, type Style, span } from "./spans.js";

const MAX_LINE = 400;
const MAX_CACHED = 5000;
const SCOPES: Record<string, Style> = {
  keyword: "magenta",
  "selector-tag": "magenta",
  name: "magenta",
  string: "green",
  regexp: "green",
  number: "yellow",
  literal: "yellow",
  symbol: "yellow",
  meta: "yellow",
  title: "blue",
  section: "blue",
  type: "cyan",
  built_in: "cyan",
  attr: "cyan",
  attribute: "cyan",
  comment: "dim",
};
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

/**
 * Colours one line at a time, since a hunk may begin inside a string or a comment. A language is loaded when
 * its first line is seen, and that line is plain until `onLoad`.
 */
export class Highlighter {
  private readonly engines = new Map<Language, Engine | null>();
  private readonly cache = new Map<string, Row>();

  constructor(private readonly onLoad: () => void) {}

  line(path: string, text: string): Row {
    const ending = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
    const key = `${ending}/${text}`;
    const cached = this.cache.get(key);
    if (cached) return cached;
    const engine = text.length <= MAX_LINE && this.engineFor(ending);
    if (!engine) return [span(text)];
    const inComment = ending !== "md" && /^\s+\*(?:\s|\/|$)/.test(text);
    const row = inComment ? [span(text, "dim")] : spansOf(engine.highlight(text, { language: "this" }).value);
    if (this.cache.size >= MAX_CACHED) this.cache.clear();
    this.cache.set(key, row);
    return row;
  }

  private engineFor(ending: string): Engine | null {
    const language = LANGUAGES.find(({ endings }) => endings.split(" ").includes(ending));
    if (!language) return null;
    if (!this.engines.has(language)) {
      this.engines.set(language, null);
      // Plain text will do if it cannot be loaded.
      this.load(language).catch(() => {});
    }
    return this.engines.get(language) ?? null;
  }

  private async load(language: Language): Promise<void> {
    const [core, grammar] = await Promise.all([import("highlight.js/lib/core"), language.load()]);
    const engine = core.default.newInstance();
    engine.registerLanguage("this", grammar.default);
    this.engines.set(language, engine);
    this.onLoad();
  }
}

function spansOf(html: string): Row {
  const spans: Span[] = [];
  const open: (Style | undefined)[] = [];
  for (const [, scope, text] of html.matchAll(/<span class="(?:hljs-)?([^" ]*)[^>]*>|<\/span>|([^<]+)/g)) {
    if (scope !== undefined) open.push(scope === "subst" ? undefined : (SCOPES[scope] ?? open.at(-1)));
    else if (text === undefined) open.pop();
    else {
      const plain = text.replace(/&([#\w]+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
      const style = open.at(-1);
      spans.push(style ? span(plain, style) : span(plain));
    }
  }
  return spans;
}
