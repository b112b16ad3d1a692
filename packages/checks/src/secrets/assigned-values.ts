// Finds where a name's value is written, in any language. Every repetition in a pattern has a bound.
import { textBefore } from "./surroundings.js";

/** How a value is tied to its name. `LINKS` has examples of each. */
export type Link = "operator" | "wrapped" | "fallback" | "call" | "pair" | "element" | "field" | "space";

export interface Value {
  start: number;
  end: number;
  /** Whether its end is marked: by a quote, a closing tag or the end of a setting's line. */
  quoted: boolean;
}

export interface AssignedValue extends Value {
  link: Link;
}

const SPACE = String.raw`[ \t]{0,40}`;
/** White space that may hold line breaks, continued by a backslash or not. */
const GAP = String.raw`(?:\s|\\(?=[\r\n])){0,80}`;
const NEXT_LINE = String.raw`${SPACE}\r?\n[ \t]{1,80}`;
const QUOTE = String.raw`\\?["'\x60]`;
/** What closes a name that is quoted, indexed or bold, as in `config["password"]` and `**Password**`. */
const NAME_END = String.raw`(?:${QUOTE})?(?:\*\*|\[\d{0,4}\]|[\])}])?\)?`;
const TYPE = String.raw`\??: ?&?(?:'static )?[A-Za-z][\w.<>[\]| ?]{1,30}?| (?:As )?string| \{ get; (?:set; |init; )?\}`;
const OPERATOR = String.raw`:=|=>|<-|\?=|[!=]==?|=|:(?![+?])(?:\*\*)?`;
/** A call that only wraps a string, as in `[]byte("…")`, `new String("…")` and `useState("…")`. */
const WRAPPER = String.raw`(?:new )?(?:\[\]byte|[\w.:]{0,30}(?:String|Str|Secret|Bytes|from|encode|State|hash\w{0,8}|crypt|password))?\(${GAP}`;
/** Ends where a string starts, past any wrapper and any prefix such as Python's `b`. */
const STRING = `(?:${WRAPPER}|<<)?(?:[bruLN@](?=["']))?(?=${QUOTE})`;
/** Calls that lead up to a string. A lookup is left out, since its string names the value that it wants. */
const CALLS = String.raw`(?:(?:new |await |&)?[\w.:]{1,60}(?<!(?:get(?!bytes)|env|var|fetch|read|load|find|query|select|config|require|param|arg|header|cookie)\w{0,20}|\bt|_)\((?:\)|${GAP})){0,4}`;
const FALLBACK = String.raw`\|\|=?|\?\?=?|\?:| \?| or (?!\x60)| else |default(?:Value)? ?[=:(]|\.(?:unwrap_or|or_?else|getOrElse)\w{0,5}\((?:\|_?\|)?|\) \{`;
const OTHER_FIELDS = String.raw`(?:(?:#|["']?(?:type|description|sensitive|nullable|noecho)\b)[^\n]{0,120}\n\s{0,80}){0,4}`;

/** Each is tried at the end of a name, and ends where a value may start. */
const LINKS = (
  [
    // password = "…", "password": …, password: string = "…", and a string on the next line
    [
      "operator",
      `${NAME_END}(?:(?:${TYPE})(?= ?=))?${SPACE}(?:${OPERATOR})(?:${GAP}${STRING}|${SPACE}(?:(?:&|!!)\\w{1,40} )?)`,
    ],
    // password = Some(hash("…")), char password[] PROGMEM = "…", string password{"…"}
    [
      "wrapped",
      String.raw`${NAME_END}(?:(?<=\]) \w{1,20}| /\*.{0,40}\*/)?${SPACE}(?:${OPERATOR}|[({])${GAP}${CALLS}${STRING}`,
    ],
    // ${PASSWORD:-…}, YAML's value on the next line, and a here-document
    [
      "operator",
      String.raw`:-|:(?: [|>][+-]?)?${NEXT_LINE}(?![^\n]{0,80}:\s|[-#])| = <<[~-]?\w{1,20}\r?\n${SPACE}`,
    ],
    // password: ${OTHER:-…}
    ["operator", String.raw`["']?${SPACE}[=:]${SPACE}["']?\$\{[\w.]{1,60}:(?![+?])[-=]?`],
    // env.SECRET || "…", Field(default="…"), ENV.fetch("SECRET") { "…" }
    ["fallback", String.raw`[^\n;]{0,80}?${GAP}(?:${FALLBACK})${GAP}${STRING}`],
    // setPassword("…"), password.equals("…"), find("#password").type("…")
    ["call", String.raw`(?:[\]"')]{0,3}\.(?:equals|fill|send_?keys|type))?\(${GAP}${STRING}`],
    // getenv("PASSWORD", "…"), set :password, "…"
    ["pair", String.raw`(?:${QUOTE})?,${GAP}${STRING}(?!["'][^"'\n]{0,100}["']:)`],
    // <password>…</password>, <string name="password">…</string>
    [
      "element",
      String.raw`["']?(?: \w{1,20}="[^"]{0,100}"){0,3}>${GAP}(?:<!\[CDATA\[)?(?=[^<>\n]{1,300}(?:\]\]>)?${GAP}<\/)`,
    ],
    // key="password" value="…", `name: PASSWORD` above `value: …`, <key>Password</key> above <string>…
    [
      "field",
      String.raw`["']?(?:<\/[\w-]{1,20}|(?: \w{1,20}="[^"]{0,100}"){1,3})?[\s,>{:]{1,80}${OTHER_FIELDS}` +
        String.raw`(?:(?:\w{1,20}:)?["']?(?:(?:parameter|default|current)?value|default)["']?${SPACE}[=:]${SPACE}|<(?:(?:param-)?value|string)>)`,
    ],
    // requirepass …, --password …, IDENTIFIED BY '…', "the password is …", | Password | … |
    [
      "space",
      String.raw`(?: (?:with \w{1,40} )?by| is:?| [07]|${SPACE}\||\r?\n${SPACE}-)?[ \t]{1,40}(?:\\\r?\n${SPACE})?(?:${STRING})?`,
    ],
  ] as const
).map(([link, source]) => ({ link, pattern: new RegExp(source, "iy") }));

const QUOTED = /(\\?(?:"""|'''|["'`]))((?:(?!\1)(?:\\.|[^\\\r\n])){0,4096})\1/y;
const BARE = /(?!\\["'])[^\s"'`<]{1,4096}/y;
/** Up to a comment. YAML's tags, aliases and collections are no text, and nor is a call. */
const REST_OF_LINE = /(?![*&!|>{[$]|#\s|[\w.]{1,60}\()(?:(?![ \t][#;]\s|[;,]\r?$).){1,300}/my;
const ELEMENT_TEXT = /(?:(?!\]\]>)[^<\r\n]){1,300}/y;
const SCHEME = /^(?:(?:Bearer|Basic|Token|Bot|ApiKey) +|\{noop\})/i;

/** The values that may belong to the name which ends at `nameEnd`. */
export function* valuesAssignedAt(text: string, nameEnd: number, path: string): Generator<AssignedValue> {
  for (const { link, pattern } of LINKS) {
    const between = matchAt(pattern, text, nameEnd);
    const value = between && valueAt(text, nameEnd + between[0].length);
    if (!value) continue;
    const isSetting = link === "operator" && settingLead(path)?.test(textBefore(text, value.start));
    const phrase = link === "element" ? ELEMENT_TEXT : isSetting && REST_OF_LINE;
    const whole = phrase && !value.quoted && matchAt(phrase, text, value.start)?.[0].trimEnd();
    yield whole ? { ...value, end: value.start + whole.length, quoted: true, link } : { ...value, link };
  }
}

/** What comes before a value on its line, in the formats where it needs no quotes to hold spaces. */
function settingLead(path: string): RegExp | null {
  if (/\.ya?ml$/.test(path)) return /^[\s-]*(?:[\w.-]+: +)?$/;
  return /\.(?:properties|ini|cfg|co?nf)$/.test(path) ? /^\s*[\w.-]+\s*[=:]\s*$/ : null;
}

/** The string or the word that starts at an offset, without its quotes or a scheme such as `Bearer`. */
export function valueAt(text: string, offset: number): Value | null {
  const [, quote, content] = matchAt(QUOTED, text, offset) ?? [];
  if (quote !== undefined && content !== undefined) {
    const start = offset + quote.length;
    return {
      start: start + (SCHEME.exec(content)?.[0].length ?? 0),
      end: start + content.length,
      quoted: true,
    };
  }
  const start = offset + (SCHEME.exec(text.slice(offset, offset + 10))?.[0].length ?? 0);
  const word = matchAt(BARE, text, start)?.[0];
  if (!word) return null;
  // The next field of a connection string or of a URL's query is not part of the value, nor is closing punctuation.
  const [value = ""] = word.split(
    /[;,](?=\w+=)|;(?=\w+$)|&(?:amp;)?(?=[\w-]+=|[a-z_]+$)|\\n|\]\]>|[;,)}\]\\.]{1,4}$/,
    1,
  );
  return { start, end: start + value.length, quoted: false };
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}
