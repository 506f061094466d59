// Asks the `warpup` command, which reads the results and draws the charts for the report too.

import { spawnSync } from "node:child_process";
import { Mistake } from "./text.js";

const PROGRAM = process.env["WARPUP_PROGRAM"] ?? "build/bin/warpup";

/** What the command prints for this input. If it refuses, its reason follows `failure`. */
export function warpup(command: string, input: string, failure: string): string {
  const ran = spawnSync(PROGRAM, [command], { input, encoding: "utf8", maxBuffer: Infinity });
  if (ran.status === 0) return ran.stdout;
  if (!ran.stderr) throw new Mistake(`${PROGRAM} did not run: ${ran.error ?? ran.signal}`);
  throw new Mistake(`${failure}: ${ran.stderr.replace(/^error: /, "").trim()}`);
}
