import { runAgentHook } from "@vetdiff/hook";
import { answer, createRepo, modelIssue, startModel } from "@vetdiff/testkit";
import { expect } from "vitest";
import { PROTOCOLS } from "./agent-payloads.js";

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

/** Plays one conversation of an agent's tool against its hook. */
export function converse(agent, at, { session = "one", speaks = agent, ...options } = {}) {
  const { prompt, stop, read } = PROTOCOLS[speaks];
  let rounds = 0;
  const send = async (payload) => {
    const { stdout, stderr } = await runAgentHook({
      ...at,
      ...options,
      agent,
      input: JSON.stringify(payload),
    });
    const output = JSON.parse(stdout);
    expect(PROTOCOLS[speaks].keys).toEqual(expect.arrayContaining(Object.keys(output)));
    return { ...read(output), stderr };
  };
  return {
    send,
    prompt(text = "Double the total.", more = {}) {
      rounds = 0;
      return send({ ...prompt(session, at.cwd, text), ...more });
    },
    /** A follow-up comes back through the prompt hook, as it does in some of the tools. */
    async stop(more = {}) {
      const said = await send({ ...stop(session, at.cwd, rounds), ...more });
      if (said.block === undefined) return said;
      rounds++;
      expect((await send(prompt(session, at.cwd, said.block))).context).toBeUndefined();
      return said;
    },
  };
}
