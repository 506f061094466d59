// What a deck mentions must exist: make targets, the kit's files, and the files that it links to.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { Mistake } from "./text.js";

/** The targets in the Makefile's help. One that ends in a number is there for every lesson. */
export function makeTargets(): Set<string> {
  const help = execFileSync("make", ["--no-print-directory", "help"], { encoding: "utf8" });
  const listed = execFileSync("sh", ["scripts/lessons.sh"], { encoding: "utf8" });
  const lessons: string[] = listed.match(/^\d\d/gm) ?? [];
  return new Set(
    [...help.matchAll(/^ +make ([a-z]+)(\d*)/gm)].flatMap(([, verb = "", number]) =>
      number ? lessons.map((lesson) => verb + lesson) : [verb],
    ),
  );
}

export function checkReferences(line: string, isCode: boolean, targets: Set<string>): void {
  const spans = isCode ? [line] : [...line.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? "");
  for (const code of spans) {
    for (const [, target = ""] of code.matchAll(/(?:^\s*|[$&;-] )make ([\w-]+)/g)) {
      if (!targets.has(target)) throw new Mistake(`the Makefile has no target "${target}"`);
    }
    for (const [path] of code.matchAll(/(?<![\w/])(docs|lessons|solutions|setup)\/[\w./-]*/g)) {
      if (!existsSync(path)) throw new Mistake(`there is no ${path}`);
    }
  }
}
