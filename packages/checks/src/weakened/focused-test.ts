import { touches } from "../kit/edits.js";
import { capFindings } from "../kit/findings.js";
import type { BuiltinCheck } from "../kit/inspection.js";
import type { Marker, TestFile } from "./finder/model.js";
import { candidates, label, survey } from "./survey.js";
import { overlaps, unmark } from "./unmark.js";

const HINT =
  /(?:\.|->|\[\s*["'`])only\b|\bonly ?:|\b[fF]ocus\b|\bf(?:it|test|describe|context|specify|example|scenario|feature)\b|\bF(?:It|Specify|Entry|Describe|Context|When)/;

export const focusedTest: BuiltinCheck = {
  id: "focused-test",
  severity: "high",
  category: "tests",
  description: "A test or suite is newly focused, so that the others do not run.",
  async run(change) {
    const suspects = change.shared(candidates).filter((file) => touches(change, file, "new", HINT));
    const { files, counterpart } = await survey(change, suspects);
    const before = new Set<unknown>(
      files.flatMap(({ old }) => focusIn(old).flatMap(({ owner }) => owner ?? [])),
    );
    const wasFocused = ({ owner }: Marker) => owner && before.has(counterpart.get(owner));
    return files.flatMap(({ file, new: now }) => {
      if (!now) return [];
      const found = focusIn(now)
        .filter((marker) => overlaps(now.code, marker, change.changed(file, "new")) && !wasFocused(marker))
        .map((marker) => ({
          file: file.path,
          ...unmark(now.code, marker),
          title: marker.owner ? `${label(marker.owner)} is focused` : "A test is focused",
          rationale: "The runner leaves out the tests that are not focused, and still reports success.",
          recommendation: "Remove the focus. To run one test, name it on the command line.",
        }));
      return capFindings(change, found, "focused test");
    });
  },
};

function focusIn(file: TestFile | null): Marker[] {
  return file?.markers.filter(({ effect }) => effect === "focus") ?? [];
}
