// Decides whether what follows a sensitive name is a literal value, or is code, a label or a sentence.
import { isTestFile } from "../kit/paths.js";
import type { AssignedValue } from "./assigned-values.js";
import { isSensitiveName, type NameKind, wordsOf } from "./names.js";
import {
  isInStringOrComment,
  type QuotingStyle,
  TRANSLATIONS,
  textAfter,
  textBefore,
} from "./surroundings.js";
import { DOLLAR_WORD, isPlaceholder, looksHandPicked, looksLikePassword } from "./values.js";

/** A sensitive name and a value that follows it, with the file that they are in. */
export interface Assignment extends AssignedValue {
  text: string;
  path: string;
  style: QuotingStyle;
  name: string;
  nameStart: number;
  nameKind: NameKind;
  value: string;
}

/** Code that fetches a value: a variable, YAML's tags and aliases, a call or a member. */
const EXPRESSION = /^[$@][A-Za-z_]+(?:$|[.[(-])|^[*&!=:>|{[(-]|^[A-Za-z_]\w*(?:[([]|\??\.[A-Za-z_]{2}|::|->)/;
/** Stays code even if it has a password's mix of characters: `decode64(…)` and `vault.S3Password`. */
const CALL_OR_SECRET_MEMBER = /^[\w.$]*[([]|^(?=.*(?:pass|secret|token|key))\w+(?:\.\w+)+$/i;
const IDENTIFIER = /^[a-z]+(?:[A-Z][a-z]+|_[a-z]+|\d{1,3}(?=[A-Z]))+\d{0,2}$/;
/** An address, a path, a package's version, or validation rules such as `required|min:8`. */
const NOT_A_SECRET =
  /^(?:[a-z][\w+:.-]*:\/\/|arn:|[.~]{1,2}\/|\/[a-z_.-]+\/|[A-Z]:\\|[~^>=]{0,2}\d+\.\d+\.[\dx]+(?:-|$)|[a-z_]+\|[a-z_]{3})/;
/** How variables and settings are spelled: `DB_PASSWORD`, `auth.password`. */
const NAME = /^(?:[A-Z]+\d?(?:_[A-Z]+\d?)+|[a-z_]+(?:\.[A-Za-z_]+)+)$/;
const EXPANDS_VARIABLES = /(?:^|\/)[^.]*$|\.(?:\w*sh|ps[dm]?1|php|p[lm]|kts?|groovy|gradle|dart|pp|md)$/;

/** Whether the value is data, as opposed to a variable, an expression or the next word of a sentence. */
export function isLiteral(assignment: Assignment): boolean {
  const { text, style, name, start, quoted, link, value } = assignment;
  // In `"password: " + input + "."`, the quote after the name closes a string.
  if (quoted) return !(/^[\s,;)\]}]|^[.+] |\s$/.test(value) && isInStringOrComment(text, start - 1));
  if (textBetween(assignment).includes("<<")) return true;
  const isStrong = style !== "code" && looksLikePassword(value) && !CALL_OR_SECRET_MEMBER.test(value);
  if (EXPRESSION.test(value) && !isStrong) return false;
  if (link === "space" && !name.startsWith("-")) return style === "config" && isDirective(assignment);
  if (style === "config") return true;
  return !IDENTIFIER.test(value) && (style === "prose" || isInStringOrComment(text, start));
}

/** Whether a name and a value with only a space between them make up a line such as `requirepass …`. */
function isDirective({ text, nameStart, end, value }: Assignment): boolean {
  const isLast = /^;?\s*$/.test(textAfter(text, end));
  return (
    /^\s*(?:[\w-]+ +){0,4}[\w.]*$/.test(textBefore(text, nameStart)) && (isLast || looksHandPicked(value))
  );
}

/** Whether the name alone makes the value a secret. It does, unless the value is clearly a placeholder or a reference. */
export function isSecretByName(assignment: Assignment): boolean {
  const { path, name, nameKind, value, quoted } = assignment;
  const [nameWords, valueWords] = [wordsOf(name), wordsOf(value)];
  const isVague = /^auth$|session key$/.test(nameWords) || (nameWords === "token" && isTestFile(path));
  if (nameKind === "related" || isVague || TRANSLATIONS.test(path) || !isSurelyAssigned(assignment))
    return false;
  if (DOLLAR_WORD.test(value))
    return quoted && /[a-z]/.test(value) && !isSensitiveName(value) && !EXPANDS_VARIABLES.test(path);
  if (isPlaceholder(value) || NOT_A_SECRET.test(value)) return false;
  // The value only spells a name, or is a message about this one, such as "Enter your password".
  if ((NAME.test(value) && isSensitiveName(value)) || (valueWords && nameWords.endsWith(valueWords)))
    return false;
  if (/^[A-Z][a-z]+ (?!.*\d\d)/.test(value) && valueWords.includes(nameWords.replace(/.* /, "")))
    return false;
  // A token may also be a count or a parser's `StringLiteral`, and `ACCESS_TOKEN = "my_access_token"` names a field.
  const isOtherToken =
    /^(?:.{0,7}|[\d_]{0,11}|(?:[A-Z][a-z]+){2,8})$/.test(value) || valueWords.endsWith(nameWords);
  return nameKind === "password" || !isOtherToken;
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
    case "element":
      // `<a href="#password">` and `<label for="password">` hold ordinary text.
      return !/(?:#|for=["'])$/.test(textBefore(text, nameStart));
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
