import { serveWith } from "@vetdiff/testkit/service";
import { type ServiceOptions, startService } from "../src/index.js";

export { post, SECRET, sendAsGitHub, sign, startBystander, until } from "@vetdiff/testkit/service";

export const serve = (options: ServiceOptions) => serveWith(startService, options);
