import { isSameFamily, type NameScope } from "../find/scope.js";
import { isTest, nearness, topicOf } from "../paths.js";
import type { ChangedFile, ShownLines } from "./model.js";

const TITLE =
  /^\s*(?:(?:it|test|describe|TEST\w*)[ (.]|(?:async |pub |public |void |Task )*(?:(?:def|func|fn|function) )?(?:test|Test|should)\w+\()/;
const MAX_TITLES = 12;

/** The titles in a file's own test file, which tell what is covered when no test names the changed code. */
export async function offerTests(scope: NameScope, subject: ChangedFile, shown: ShownLines) {
  const { path } = subject.file;
  const topic = topicOf(path);
  if (isTest(path) || /^(?:index|main|mod|lib|init|utils?)$/.test(topic)) return;
  if (subject.snippets.some(({ note }) => note[0] === "tests")) return;
  const [test] = (await scope.reader.filesAbout(topic))
    .filter((each) => isTest(each) && isSameFamily(each, path))
    .sort((a, b) => nearness(b, path) - nearness(a, path));
  const source = test && !shown.has(test) ? await scope.open(test) : null;
  if (!source) return;
  const lines = source.lines.flatMap((text, at) => (TITLE.test(text) ? [at + 1] : [])).slice(0, MAX_TITLES);
  subject.snippets.push({ source, lines, note: ["titles of related tests", ""], value: 0.2 });
}
