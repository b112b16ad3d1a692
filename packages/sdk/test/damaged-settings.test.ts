import { anyJson, damagedJson, damagedText, runs, unlessRefused } from "@vetdiff/testkit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDotenv } from "../src/settings/dotenv.js";
import { parseJson } from "../src/settings/json.js";
import { objectLayer, variableLayer } from "../src/settings/layer.js";

test("whatever stands above it in .env, the endpoint is read or the file is refused", async () => {
  const above = `# Ours\nexport AI_REVIEW_MODEL="m"\nOTHER='a\nb'\nAI_REVIEW_EXTRA_PARAMS={\n"a": "}"\n}\nAI_REVIEW_MAX_TOKENS=5000`;
  const property = fc.asyncProperty(damagedText(fc.constant(above), [..."\"'`{}#=\\ "]), async (text) => {
    const read = await unlessRefused(() =>
      parseDotenv(`${text}\nAI_REVIEW_OPENAI_BASE_URL="http://localhost:1"\n`, ".env"),
    );
    if (!read) return;
    expect(read.AI_REVIEW_OPENAI_BASE_URL).toBe("http://localhost:1");
    await unlessRefused(() => variableLayer(read, { path: ".env" }));
  });
  await fc.assert(property, runs(400));
});

test("config.json is read as JSON.parse reads it, and a wrong value is refused", async () => {
  const config = {
    model: "m",
    failOn: "high",
    cache: true,
    maxTokens: 5000,
    minConfidence: 0.5,
    exclude: ["a/**"],
    lenses: ["style"],
    extraParams: { a: 1 },
    instructions: [{ paths: "*", text: "t" }],
  };
  const texts = fc.oneof(
    damagedJson(config),
    damagedText(fc.constant(JSON.stringify(config)), [...'"{}[],\\', "//", "/*"]),
  );
  const property = fc.asyncProperty(texts, anyJson, async (text, value) => {
    expect(JSON.stringify(await parseJson(JSON.stringify(value), "c"))).toBe(JSON.stringify(value));
    await unlessRefused(async () => objectLayer(await parseJson(text, "c"), { path: "c" }));
  });
  await fc.assert(property, runs(400));
});
