import type { Host } from "../host.js";
import type { FormatFlag } from "../options.js";

export declare function installCommand(
  host: Host,
  name: string | undefined,
  args: string[],
  flags: FormatFlag,
): Promise<number>;
export declare function uninstallCommand(
  host: Host,
  name: string | undefined,
  flags: FormatFlag,
): Promise<number>;
