import { runAgentHook } from "@vetdiff/hook";
import { answer, createRepo, modelIssue, startModel } from "@vetdiff/testkit";
import { converseWith } from "@vetdiff/testkit/agents";

export const SOUND = "export function total(price: number) {\n  return price;\n}\n";
export const FAULTY = SOUND.replace("price;", "price * WRONG;").concat("const WRONG = 0;\n");
export const MENDED = SOUND.replace("price;", "price * 2;");
export const fault = (title = "The total is wrong", file = "src/a.ts") =>
  modelIssue({ file, quote: "return price * WRONG;", title });

/** A repository, and a model that objects to an added `WRONG`. */
export async function scene(files = {}, script = undefined) {
  const model = await startModel(
    script ??
      (({ prompt }) =>
        answer(
          /^\+.*price \* WRONG|\+ +return price \* WRONG/m.test(prompt)
            ? [fault(), fault(undefined, "src/new.ts")]
            : [],
        )),
  );
  const repo = createRepo({ "src/a.ts": SOUND, "src/b.ts": "export const b = 1;\n", ...files });
  return { model, repo, at: { cwd: repo.dir, env: { ...repo.env, ...model.env } } };
}

export const converse = (agent, at, options = {}) => converseWith(runAgentHook, agent, at, options);
