import { type Secret, suspect } from "./secret.js";
import { isReference, looksHandPicked, looksRandom, soundsMadeUp } from "./values.js";

/** Functions whose password comes after a user's name. */
const LOGIN = String.raw`log_?[io]n\w{0,10}|sign_?in\w{0,24}|authenticat(?:e|ion)|auth=?|credentials?|pw_set|connect(?:ion)?|dialer|smtp|ftp|redis|PDO|mysqli|Sequelize|create_?(?:super)?user|WiFi\.begin|bind_s`;
/** Functions that take a key or a password, and no other string but an algorithm's name. */
const KEYED = String.raw`(?:client|red\w{0,2})[.:]auth|jwt\.(?:sign|verify|encode|decode)|hmac(?:\.new|\w{0,10})|createCipheriv|AES\.(?:new|encrypt|decrypt)|Fernet|SecretKeySpec|SecurityKey|cookieParser|hashpw|bcrypt\.\w{1,12}|keyStore\.load|signWith|NewCookieStore`;
/** The arguments may hold other calls, one level deep. */
const CALL = new RegExp(String.raw`(?:(${LOGIN})|${KEYED})(?=\(((?:[^()]|\([^()]{0,100}\)){1,300}))`, "gi");
/** A string, with the comma before it if it is a whole argument other than the first. */
const STRING = /(,\s*)?[b@]?(["'])([^"'\n]*)\2(\s*[:\]]|\s*=>)?/dg;
const ALGORITHM = /^(?:(?:hmac|[hre]s|sha|md|aes|des|rsa|utf)(?:[\d/-].*|sha\d+)?|base64\w*|ascii|binary)$/i;

/** Secrets that are passed by position, as in `smtp.login("ops", "…")` and `jwt.sign(claims, "…")`. */
export function* findArgumentSecrets(text: string): Generator<Secret> {
  for (const call of text.matchAll(CALL)) {
    const [name, login, written = ""] = call;
    // An object's values have names, so `findAssignedSecrets` judges them.
    const positional = written.replace(/\{[^{}]*\}/g, (object) => " ".repeat(object.length));
    const strings = [...positional.matchAll(STRING)].filter(
      ([, comma, , , keyEnd]) => !keyEnd && (comma || !login),
    );
    // Of `connect(host, "user", "password")`, the user is told apart only by coming first.
    const skipsUser = login && strings.length > 1 && /^[a-z]+$/.test(strings[0]?.[3] ?? "");
    for (const string of strings.slice(skipsUser ? 1 : 0)) {
      const value = string[3] ?? "";
      const isSentence = /\s/.test(value) && !/^[a-z]{4}(?: [a-z]{4}){3}$/.test(value);
      if (value.length < 6 || isSentence || ALGORITHM.test(value) || isReference(value)) continue;
      const start = call.index + name.length + "(".length + (string.indices?.[3]?.[0] ?? 0);
      const isStrong = (looksHandPicked(value) || looksRandom(value)) && !soundsMadeUp(value);
      yield suspect(start, start + value.length, "password", isStrong);
    }
  }
}
