const OTHERS = "rest|remainder|remaining|existing|previous|original|other|prior|earlier|everything|all else";
const CODE =
  "code|file|implementations?|logic|methods?|functions?|class(?:es)?|module|components?|contents?|imports?|body|handlers?|routes?|fields?|propert(?:y|ies)|tests?|cases?|config(?:uration)?|styles?|props|members|lines|script|setup|definitions?|endpoints?|steps|jsx|markup";
const SAME =
  "unchanged|unmodified|untouched|the same|same as (?:before|above|previous(?:ly)?|(?:the )?original)|as (?:is|before|it was)|omitted|truncated|elided|go(?:es)? here|no changes?(?: needed)?|not shown|continues?|snip(?:ped)?";
const WHERE = "(?: (?:here|below|above|as before|from (?:before|here)))?";

const STANDS_IN = [
  `^(?:(?:keep|leave|the|all|your) )*(?:${OTHERS})\\b.{0,60} (?:${SAME}|here)${WHERE}$`,
  `^(?:(?:keep|the|all|your) )*(?:rest of|remainder of|remaining|existing|previous|original)(?: \\w+){0,3} (?:${CODE})(?: (?:remains?|stays?))?${WHERE}$`,
  `^(?:\\w+ ){0,2}(?:${CODE}) (?:(?:remains?|stays?|is|are|left|kept) )?(?:${SAME})${WHERE}$`,
  `^(?:unchanged|no changes|same as before|same (?:${CODE}) as before|omitted|snip)(?: (?:${CODE}))?${WHERE}$`,
  "\\bfor brevity$",
].join("|");

/** Whether a comment stands where code should be. A `bare` ellipsis says so least surely. */
export function placeholderKind(comment: string): "worded" | "bare" | null {
  if (comment.length > 200) return null;
  const text = comment.replace(/^[\s{/*#;<!-]+|[\s}/*>-]+$/g, "").toLowerCase();
  const words = text.match(/[\p{L}\p{N}_']+/gu) ?? [];
  const phrase = words.join(" ");
  const trailsOff = /^[[(\s]*(?:\.\.\.|…)|(?:\.\.\.|…)[\])\s]*$/.test(text);
  if (words.length === 0) return trailsOff ? "bare" : null;
  if (words.length > 14) return null;
  if (new RegExp(STANDS_IN).test(phrase)) return "worded";
  // A comment may also trail off into the next, as in "... and otherwise give up".
  const isElision = new RegExp(
    `^(?:(?:the|all|your|keep|and) )*(?:${OTHERS}|more)\\b|\\b(?:${SAME})\\b|^(?:\\w+ )?(?:${CODE})$`,
  );
  const isSentence = /\b(?:is|are|was|were|has|have|should|must|will|can|does)\b/.test(phrase);
  if (isSentence && !new RegExp(`\\b(?:${SAME})\\b`).test(phrase)) return null;
  return trailsOff && words.length <= 8 && isElision.test(phrase) ? "worded" : null;
}
