const WORD = /[\p{L}_][\p{L}\p{N}_]*/gu;
const KEYWORD =
  /\b(?:class|struct|interface|enum|trait|type|def|fn|fun|func|function\*?|define|union|record|module|macro_rules!|const|attr_\w+)\s+(?:\([^()]*\)\s*|[\w<>?]+\.|[A-Z_]+\s+|[:&])?$/;
const TYPED = /^\s*[\w~][\w\s<>,:*&[\]?.()]*(?:[\w>\]?*&]\s+[*&$]*|[*&]|\w::)$/;
const STATEMENT =
  /^\s*(?:return|await|new|else|throw|import|from|use|using|case|if|for|while|yield|go|defer|assert|raise|delete|package)\b/;
// Names from the languages and their libraries, too common to search for.
const COMMON = new Set(
  `string str int bool boolean float double char byte void error err nil null none true false self this super object
  list map set dict vec option result some ok len make append print println printf format range type std size_t
  integer long exception override task array promise math console json number date undefined new name value get
  for while switch catch return sizeof function func`.split(/\s+/),
);

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function isCommon(name: string): boolean {
  return name.length < 3 || COMMON.has(name.toLowerCase());
}

/** Whether a name is unlikely to mean two things in one project. */
export function isDistinctive(name: string): boolean {
  const parts = name.split(/[-_.:/]+|(?<=[a-z\d])(?=[A-Z])/).filter(Boolean);
  const isBuiltIn =
    /^(?:__|(?:to|as|into|starts|ends|index|for|is|has)_?(?:string|str|with|of|each|empty|iter|ref|next|list|array)$)/i;
  return parts.length > 1 && name.length >= 7 && !isBuiltIn.test(name);
}

/** How much a line looks like a name's definition, from 0 to 3. It only decides which files are worth parsing. */
export function definitionScore(text: string, name: string): number {
  const at = indexOfWord(text, name);
  if (at < 0 || at > 200 || /^\s*(?:\/\/|\/?\*|# )/.test(text)) return 0;
  const [before, after] = [text.slice(0, at), text.slice(at + name.length)];
  if (KEYWORD.test(before)) return /^\s*(?:[*&;]|\w+\s*[;,)=])/.test(after) ? 1 : 3;
  if (/^\}\s*\*?$/.test(before)) return 3;
  if (before.trim() === "") {
    if (/^(?:<.*>)?\(.*[{,(]\s*$|^\($/.test(after) || (before === "" && /^\s*[(=]/.test(after))) return 2;
    return /^\??\s*(?:[:=,]|$)|^\s+[\w*[]|^\(.*\)[:\s]+[\w(*[]/.test(after) ? 1 : 0;
  }
  if (STATEMENT.test(before) || !TYPED.test(before) || !/^\s*(?:[(<{=;[,:]|$)/.test(after)) return 0;
  if (before.split("(").length !== before.split(")").length) return 0;
  return /^\s*[({]/.test(after) || /^\S|\b(?:public|protected|static|export|pub)\b/.test(before) ? 2 : 1;
}

export function indexOfWord(text: string, word: string): number {
  for (let at = text.indexOf(word); at >= 0 && word; at = text.indexOf(word, at + 1))
    if (!/\w/.test(text.charAt(at - 1)) && !/\w/.test(text.charAt(at + word.length))) return at;
  return -1;
}
