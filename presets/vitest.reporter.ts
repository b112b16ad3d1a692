import type { Reporter, SerializedError, TestCase, TestModule, TestSuite, Vitest } from "vitest/node";

/**
 * Says what was skipped and why, then ends with one plain line of counts. A suite names the program that
 * it wants in its title, as "(needs nvim)", or in the note given to `context.skip()`.
 */
export class SummaryReporter implements Reporter {
  private namePattern: RegExp | undefined;

  onInit(vitest: Vitest): void {
    this.namePattern = vitest.config.testNamePattern;
  }

  onTestRunEnd(modules: readonly TestModule[], unhandled: readonly SerializedError[]): void {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const count = (state: string) => tests.filter((test) => test.result().state === state).length;
    const skipped = tests.filter((test) => test.result().state === "skipped" && this.wasAskedFor(test));
    // A file that does not load, or a hook that throws, fails no test of its own.
    const broken = modules
      .flatMap((module) => [module, ...module.children.allSuites()])
      .filter((suite) => suite.errors().length > 0);
    const lines = [...new Set(skipped.map(describeSkip))];
    if (skipped.length > 0 && process.env.VETDIFF_NO_SKIP === "1") {
      lines.push("VETDIFF_NO_SKIP=1 is set, so a skipped test fails the run.");
      process.exitCode = 1;
    }
    const failed = count("failed") + broken.length + unhandled.length;
    lines.push(`${count("passed")} passed, ${failed} failed, ${skipped.length} skipped`);
    process.stdout.write(`${lines.join("\n")}\n`);
  }

  /** Vitest also calls the tests that `-t` leaves out skipped. */
  private wasAskedFor(test: TestCase): boolean {
    return !this.namePattern || test.fullName.replaceAll(" > ", " ").search(this.namePattern) >= 0;
  }
}

function describeSkip(test: TestCase): string {
  let outermost: TestCase | TestSuite = test;
  while (outermost.parent.type === "suite" && outermost.parent.state() === "skipped")
    outermost = outermost.parent;
  const result = test.result();
  const wanted = /\((needs [^)]+)\)/.exec(test.fullName)?.[1];
  const reason = (result.state === "skipped" && result.note) || wanted || "no reason given";
  return `Skipped ${test.module.relativeModuleId} > ${outermost.fullName.replace(` (${reason})`, "")}: ${reason}`;
}
