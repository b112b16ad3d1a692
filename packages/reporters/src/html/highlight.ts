import { makeVisible } from "@vetdiff/core";
import { type Content, html, marked } from "./markup.js";

const MAX_LENGTH = 500;

/**
 * Gives a function that colours one line of the file. A hunk starts anywhere, so a real grammar would have
 * nothing to hold on to: this knows comments, strings, numbers, calls and the common keywords.
 */
export function highlighter(path: string): (line: string) => Content {
  const comment = commentOf(path);
  if (!comment) return marked;
  const tokens = new RegExp(
    String.raw`(${comment})|("(?:[^"\\]|\\.)*"|(?<![\w&<])'(?:[^'\\]|\\.)*'|\x60[^\x60]*\x60)` +
      String.raw`|<(?:U\+|0x)\w+>|\b(\d[\w.]*|(?:true|false|null|nil|None|True|False|undefined)\b)` +
      String.raw`|(?<![.\w$])(${keywords()})\b|\b(\w+)(?=\()`,
    "g",
  );
  return (raw) => {
    if (raw.length > MAX_LENGTH) return marked(raw);
    const line = makeVisible(raw);
    const pieces: Content[] = [];
    let end = 0;
    for (const match of line.matchAll(tokens)) {
      const kind = " csnkf"[match.findLastIndex(Boolean)]?.trim();
      if (!kind) continue;
      pieces.push(marked(line.slice(end, match.index)), html`<i class="${kind}">${marked(match[0])}</i>`);
      end = match.index + match[0].length;
    }
    return [pieces, marked(line.slice(end))];
  };
}

function commentOf(path: string): string | null {
  if (/\.(?:[cm]?[jt]sx?|jsonc?|go|rs|java|kts?|swift|c|h|[ch]pp|cc|cs|php|scala|dart|s?css)$/.test(path)) {
    return String.raw`\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*(?:\/|\s.*|$)`;
  }
  if (/\.(?:py|rb|sh|bash|zsh|ya?ml|toml|pl|exs?|tf|ps1)$/.test(path)) return String.raw`(?<!\S)#.*`;
  return /\.(?:lua|sql|hs)$/.test(path) ? "--.*" : null;
}

function keywords(): string {
  return (
    "as|async|await|break|case|catch|class|const|continue|def|default|defer|do|elif|else|end|enum|except|" +
    "export|extends|finally|fn|for|from|func|function|if|impl|implements|import|in|interface|let|local|mut|" +
    "namespace|new|of|package|private|protected|pub|public|raise|return|self|static|struct|switch|then|this|" +
    "throw|trait|try|type|typeof|use|using|var|void|while|with|yield"
  );
}
