/**
 * One value of a settings file. The readers here are lenient on purpose: they must give lines, take a
 * fragment or a file that is code, and cost no library at start-up.
 */
export interface SettingEntry {
  /** The keys that lead to it. The items of a list share its keys. */
  keys: string[];
  value: string;
  line: number;
  /** In YAML, the mappings and list items around it, outermost first, each by a number of its own. */
  within: number[];
}

const MAX_DEPTH = 24;
const TOKEN = /\/\/.*|\/\*|\*\/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\w$@.*+/-]+|[{}[\]:=,#]/g;
const YAML_KEY = /^("[^"]*"|'[^']*'|[\w.$/@-][\w .$/@()-]*):(?: +|$)/;

export function entriesOf(path: string, lines: readonly string[]): SettingEntry[] {
  const first = lines.find((line) => /^\s*[^\s#/]/.test(line))?.trim() ?? "";
  if (/\.(?:xml|\w+proj|props|targets|runsettings|ruleset)(?:\.dist)?$/.test(path)) return readXml(lines);
  if (/\.(?:ya?ml|neon)(?:\.dist)?$|\.clang-tidy$/.test(path)) return readYaml(lines);
  if (path.endsWith(".toml")) return readNested(lines, true);
  if (/\.(?:json[c5]?|[cm]?[jt]s)$/.test(path) || first.startsWith("{")) return readNested(lines, false);
  return /(?:eslint|nyc|stylelint)rc$/.test(path) ? readYaml(lines) : readIni(lines);
}

/** JSON, the object literals of JavaScript, and TOML. */
function readNested(lines: readonly string[], isToml: boolean): SettingEntry[] {
  const entries: SettingEntry[] = [];
  const open: string[][] = [];
  let keys: string[] = [];
  let key: string[] = [];
  let inComment = false;
  for (const [index, text] of lines.entries()) {
    if (isToml && open.length === 0) key = [];
    const table = isToml && open.length === 0 && /^\s*\[+([^\]]*)\]/.exec(text)?.[1];
    if (table) keys = table.split(".", MAX_DEPTH).map(unquote);
    const tokens = table ? [] : (text.match(TOKEN) ?? []);
    for (const [at, token] of tokens.entries()) {
      if (inComment || token === "/*") inComment = !token.endsWith("*/");
      else if (token === "#" || token.startsWith("//")) break;
      else if (token === "{" || token === "[") {
        open.push(keys);
        if (keys.length < MAX_DEPTH) keys = [...keys, ...key];
        key = [];
      } else if (token === "}" || token === "]") [keys, key] = [open.pop() ?? [], []];
      else if (token === ",") key = [];
      else if (tokens[at + 1] === (isToml ? "=" : ":")) key = [unquote(token)];
      else if (token !== ":" && token !== "=")
        entries.push({ keys: [...keys, ...key], value: unquote(token), line: index + 1, within: [] });
    }
  }
  return entries;
}

/** Each line of a block of text is an entry of its own. */
export function readYaml(lines: readonly string[]): SettingEntry[] {
  const entries: SettingEntry[] = [];
  const open: { indent: number; key: string | null; id: number }[] = [];
  let ids = 0;
  let blockIndent = Infinity;
  for (const [index, written] of lines.entries()) {
    let text = written.replace(/(?:^|\s)#(?:[^"']*$|\s.*)|^\s*#.*/, "").trim();
    if (text === "") continue;
    let indent = written.search(/\S/);
    const add = (value: string, inner: string[] = []) => {
      const keys = [...open.flatMap(({ key }) => key ?? []), ...inner];
      entries.push({ keys, value, line: index + 1, within: open.map(({ id }) => id) });
    };
    if (indent > blockIndent) {
      add(text);
      continue;
    }
    const enter = (depth: number, key: string | null) => {
      while ((open.at(-1)?.indent ?? -1) >= depth) open.pop();
      if (open.length < MAX_DEPTH) open.push({ indent: depth, key, id: ++ids });
    };
    // A list may stand at its key's own depth.
    const dash = /^-(?: +|$)/.exec(text)?.[0] ?? "";
    if (dash) enter(indent + 0.5, null);
    const name = YAML_KEY.exec(text.slice(dash.length));
    if (name) indent += dash.length;
    if (name) enter(indent, unquote(name[1] ?? ""));
    text = text.slice(dash.length + (name?.[0].length ?? 0));
    blockIndent = /^[|>][-+\d]*$/.test(text) ? indent : Infinity;
    if (/^[[{]/.test(text)) for (const { keys, value } of readNested([text], false)) add(value, keys);
    else if (text !== "" && blockIndent === Infinity) add(unquote(text));
  }
  return entries;
}

function readIni(lines: readonly string[]): SettingEntry[] {
  let section = "";
  let key = "";
  return lines.flatMap((written, index) => {
    const text = written.replace(/(?:^|\s)[#;].*/, "");
    const header = /^\[(.*)\]/.exec(text);
    if (header) section = header[1] ?? "";
    const name = /^([\w.-]+) *[=:]/.exec(text);
    if (name) key = name[1] ?? "";
    const values = header ? [] : text.slice(name?.[0].length).split(",");
    return values
      .filter((value) => value.trim() !== "")
      .map((value) => ({ keys: [section, key], value: unquote(value), line: index + 1, within: [] }));
  });
}

function readXml(lines: readonly string[]): SettingEntry[] {
  const entries: SettingEntry[] = [];
  const open: string[] = [];
  let inComment = false;
  for (const [index, text] of lines.entries()) {
    const add = (value: string, inner: string[]) =>
      entries.push({ keys: [...open.slice(-MAX_DEPTH), ...inner], value, line: index + 1, within: [] });
    const tokens = text.matchAll(/<!--|-->|<\/|\/>|<([\w.:-]+)|\s([\w:-]+)="([^"]*)"|>([^<>]+)(?=<\/)/g);
    for (const [token, tag, attribute, value = "", content] of tokens) {
      if (inComment || token === "<!--") inComment = token !== "-->";
      else if (tag) open.push(tag);
      else if (attribute) add(value, [attribute]);
      else if (content) for (const item of content.split(/[;,]/)) add(item.trim(), []);
      else open.pop();
    }
  }
  return entries;
}

function unquote(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/, "$2");
}
