// Tells a value that was written out from the code, labels and sentences that also follow a telling name.
import type { AssignedValue } from "./assigned-values.js";
import { type NameKind, wordsOf } from "./names.js";
import { isInStringOrComment, type Style, TRANSLATIONS, textAfter, textBefore } from "./surroundings.js";
import { looksLikePassword } from "./values.js";

/** A telling name and a value that follows it, with the file that they stand in. */
export interface Assignment extends AssignedValue {
  text: string;
  path: string;
  style: Style;
  name: string;
  nameStart: number;
  nameKind: NameKind;
  value: string;
}

const SENTENCE = /(?:^| )(?:a|an|the|is|are|to|of|or|and|for|not|no|must|be|in|with|your|passwords?)(?: |$)/;
/** Code that fetches a value: a variable, YAML's tags and aliases, a call or a member. */
const EXPRESSION = /^[$@][A-Za-z_]+(?:$|[.[(-])|^[*&!=:>|{[(-]|^[A-Za-z_]\w*(?:[([]|\??\.[A-Za-z_]{2}|::|->)/;
/** Stays code even if it has a password's mix of characters: `decode64(…)` and `vault.S3Password`. */
const CALL_OR_SECRET_MEMBER = /^[\w.$]*[([]|^(?=.*(?:pass|secret|token|key))\w+(?:\.\w+)+$/i;
const IDENTIFIER = /^[a-z]+(?:[A-Z][a-z]+|_[a-z]+|\d{1,3}(?=[A-Z]))+\d{0,2}$/;
/** The name of a type, a translation's key such as `auth.failed`, or validation rules such as `required|min:8`. */
const LABEL = /^(?:[A-Z][a-z]+)+(?:Password|Secret|Token|Key|Name|Type)$|^[a-z_]+(?:\.[a-z_]+)+$|[|:]/;

/** Whether the value is data, as opposed to a variable, an expression or the next word of a sentence. */
export function isLiteral(assignment: Assignment): boolean {
  const { text, style, name, start, quoted, link, value } = assignment;
  // In `"password: " + input + "."`, the quote after the name closes a string.
  if (quoted) return !/^[\s,;)\]}]|^[.+] |\s$/.test(value);
  if (link === "element" || textBetween(assignment).includes("<<")) return true;
  const isStrong = style !== "code" && looksLikePassword(value) && !CALL_OR_SECRET_MEMBER.test(value);
  if (EXPRESSION.test(value) && !isStrong) return false;
  if (link === "space" && !name.startsWith("-")) return style === "config" && isDirective(assignment);
  if (style === "config") return true;
  return !IDENTIFIER.test(value) && (style === "prose" || isInStringOrComment(text, start));
}

/** Whether a name and a value with only a space between them make up a line such as `requirepass …`. */
function isDirective({ text, nameStart, end }: Assignment): boolean {
  return (
    /^\s*(?:[\w-]+ +){0,4}[\w.]*$/.test(textBefore(text, nameStart)) && /^;?\s*$/.test(textAfter(text, end))
  );
}

/** Whether a value of plain words or digits is a password, as opposed to a label, a message or a field's name. */
export function isPlainPassword(assignment: Assignment): boolean {
  const { path, name, nameKind, value } = assignment;
  if (TRANSLATIONS.test(path) || /[^ -~]/.test(value) || LABEL.test(value)) return false;
  const [nameWords, valueWords] = [wordsOf(name), wordsOf(value)];
  // `ACCESS_TOKEN = "github_access_token"` names a field, whereas `SECRET_KEY = "dev-secret-key"` is a secret.
  const extendsName = nameKind !== "password" && nameWords.includes(" ") && valueWords.includes(nameWords);
  if (nameWords.includes(valueWords) || extendsName || !isSurelyAssigned(assignment)) return false;
  if (value.includes(" ")) {
    const isPhrase = /^[a-z]+(?: [a-z]+){2,}$/.test(value);
    return nameKind === "password" && isPhrase && (!SENTENCE.test(value) || /phrase|mnemonic/i.test(name));
  }
  // A parser's tokens have names such as `close-paren` and `StringLiteral`, and a session's keys are names too.
  return (
    nameKind === "password" ||
    (value.length >= 12 &&
      !/^token$|^auth$|session key$/.test(nameWords) &&
      !/^(?:[A-Z][a-z]+)+$/.test(value))
  );
}

function textBetween({ text, name, nameStart, start }: Assignment): string {
  return text.slice(nameStart + name.length, start);
}

function isSurelyAssigned(assignment: Assignment): boolean {
  const { text, style, name, nameStart, nameKind, link, quoted, end } = assignment;
  const between = textBetween(assignment);
  switch (link) {
    case "call":
      // `getPassword("mail")` names the password that it wants.
      return /^(?:set|with|pass|auth$)/i.test(name) || between.includes(".");
    case "wrapped":
      return assignment.value.length >= 10;
    case "pair":
      // `["password", "email"]` is only a list of fields.
      return (
        name.startsWith("-") ||
        /(?:env|get|put|set|add|default|fetch|define|config|string|fill|cpy)\w*[( ]\s*[\w.:#"']*$/i.test(
          textBefore(text, nameStart, 1),
        )
      );
    case "fallback":
      // `token ? "signed-in" : "guest"` only tests the name.
      if (/ \?\s*["'`]$/.test(between)) return nameKind === "password" && /^\s*[=:]/.test(between);
      return !/,\s*\w+:|\bif\b|&&/.test(between) || /default/i.test(between);
    case "space":
      // Here it is a verb, as in "Pass `--force` to go on".
      if (/^pass$/i.test(name)) return false;
      return quoted
        ? style !== "prose" || /\bthe $/.test(textBefore(text, nameStart)) || between.includes("|")
        : style === "config";
    default:
      // A bare word after a colon may start a sentence, unless nothing follows it.
      if (!quoted && between.endsWith("]:")) return false;
      return quoted || /=$|:-$/.test(between) || /^(?:[;,]?\s*(?:$|[#}])|<)/.test(textAfter(text, end));
  }
}
