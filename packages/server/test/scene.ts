import { answer, completion, createRepo, modelIssue, startModel, toolCalls } from "@vetdiff/testkit";

export const BEFORE = "export function half(n) {\n  return n / 2;\n}\n";
export const AFTER = "export function half(n) {\n  return n / 3;\n}\n";
export const EXPLAINED = {
  root_cause: "A typo.",
  impact: "Wrong sums.",
  fix: "Use 2.",
  test_idea: "half(4).",
};
export const FAULT = modelIssue({
  title: "Divides by three",
  file: "half.js",
  quote: "  return n / 3;",
  replacement: "  return n / 2;",
});

/** A repository with a staged fault, and a model that finds it and can be made to wait. */
export async function createScene(issues = [FAULT]) {
  let gate = deferred();
  gate.resolve();
  const model = await startModel(async ({ raw, body }) => {
    await gate.promise;
    if (!raw.includes("root_cause")) return answer(issues);
    const tool = body.tools?.find((offered) => JSON.stringify(offered).includes("root_cause"));
    return tool
      ? toolCalls([tool.function.name, EXPLAINED])
      : completion({ content: JSON.stringify(EXPLAINED) });
  });
  const repo = createRepo({ "half.js": BEFORE }).stage({ "half.js": AFTER });
  /** The model is silent until the returned function is called. */
  const hold = () => {
    gate = deferred();
    return gate.resolve;
  };
  return { repo, model, hold, env: { ...repo.env, ...model.env } };
}

export function deferred() {
  let resolve = () => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
