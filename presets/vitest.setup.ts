import { afterAll } from "vitest";
import { cleanUp } from "../packages/testkit/src/index.js";

afterAll(cleanUp);
