// The parts of which an entry's `comments` and `quotes` are made.

export const COMMENT = {
  markup: "<!--[^]*?(?:-->|$)",
  block: String.raw`/\*[^]*?(?:\*/|$)`,
  hash: String.raw`(?<!\S)#[^\n]*`,
  /** Both kinds that C has. Two slashes after a colon are part of a URL. */
  slashes: String.raw`(?<![:\\])//[^\n]*|/\*[^]*?(?:\*/|$)`,
};

export const OPENS = {
  slashComment: String.raw`(?<line>\/\/)|(?<block>\/\*)`,
  hashComment: String.raw`(?<line>(?<!\S)#)`,
  /** A string that ends with its line at the latest. */
  string: String.raw`(?<short>["'])|\\.`,
  tripleQuote: `(?<long>"""|''')`,
  heredoc: String.raw`(?<!<)<<<?[-~]?(?:\\| ?["']| (?=[A-Z]{3}))?(?<heredoc>[A-Za-z_]\w{0,40})["']?`,
};

/** C's comments, with strings in triple quotes. */
export const JAVA_LIKE = {
  comments: COMMENT.slashes,
  quotes: `${OPENS.slashComment}|${OPENS.tripleQuote}|${OPENS.string}`,
};
export const PYTHON_LIKE = { quotes: `${OPENS.hashComment}|${OPENS.tripleQuote}|${OPENS.string}` };
export const SHELL_LIKE = { quotes: `${OPENS.hashComment}|${OPENS.heredoc}|${OPENS.string}` };
