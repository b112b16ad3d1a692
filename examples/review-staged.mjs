// Reviews the staged changes of the repository in the current folder, with a check of our own.
import { isVetdiffError, review } from "@vetdiff/sdk";

/** @type {import("@vetdiff/sdk").Check} */
const migrationsAreFinal = {
  id: "edited-migration",
  severity: "high",
  category: "correctness",
  run: ({ files }) =>
    files
      .filter((file) => file.path.startsWith("migrations/") && file.status !== "added")
      .map((file) => ({
        file: file.path,
        title: "A migration that may have run was changed",
        rationale: "Databases that already ran it will never see the change.",
        recommendation: "Add a new migration.",
      })),
};

try {
  const result = await review({
    change: { kind: "staged" },
    lenses: ["correctness", "security"],
    checks: [migrationsAreFinal],
    store: false,
    onEvent(event) {
      if (event.type === "lens_complete") console.error(`${event.lens} is done`);
    },
  });
  for (const issue of result.issues) console.log(`${issue.severity} ${issue.file}: ${issue.title}`);
  console.log(result.verdict);
  process.exitCode = { pass: 0, skipped: 0, fail: 1, incomplete: 2 }[result.verdict];
} catch (error) {
  if (!isVetdiffError(error)) throw error;
  console.error(`${error.code}: ${error.message} ${error.hint}`);
  process.exitCode = 2;
}
