// The recorded run, from which every figure and chart comes. docs/reference.md has its format.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Mistake, count, readText } from "./text.js";

export interface Row {
  name: string;
  table: string;
  n: number;
  asked_n: number;
  type: string;
  runs_on: string;
  verified: boolean;
  median_ms: number;
  spread: number;
  gb_per_s: number;
  share_of_peak: number | null;
  relative_error: number | null;
  includes_transfers: boolean;
  impossible: boolean;
  demonstration: boolean;
  figures: Record<string, number>;
}

export interface Machine {
  cpu_threads: number;
  gpu: { name: string; peak_gb_per_s: number } | null;
}

export interface Run {
  format: number;
  machine: Machine;
  rows: Row[];
  picture?: { values: number[] | number[][] };
}

const USUAL_SIZE = 1e8;

function parseRun(path: string): Run {
  const text = readText(path);
  let run: Partial<Run> | null;
  try {
    run = JSON.parse(text) as Partial<Run> | null;
  } catch (error) {
    throw new Mistake(`${path} is damaged: ${(error as Error).message}`);
  }
  if (run?.format !== 1 || !run.machine || !Array.isArray(run.rows))
    throw new Mistake(`${path} is not a results file of format 1`);
  return run as Run;
}

export class Results {
  private readonly runs = new Map<string, Run>();
  private used: Row[] = [];

  constructor(private readonly folder: string) {}

  /** The file of a step of `make bench`, such as "demo" or "06". */
  run(step: string): Run {
    const known = this.runs.get(step);
    if (known) return known;
    const names = (existsSync(this.folder) ? readdirSync(this.folder) : []).filter(
      (name) => name === `${step}.json` || name.endsWith(`-${step}.json`),
    );
    if (names.length !== 1)
      throw new Mistake(`${this.folder} should have one *-${step}.json, and has ${names.length}`);
    const run = parseRun(join(this.folder, names[0] ?? ""));
    this.runs.set(step, run);
    if (run.machine.gpu && run.machine.gpu.name !== this.card().name)
      throw new Mistake(`${names[0]} is from another card than the demo's ${this.card().name}`);
    return run;
  }

  card(): NonNullable<Machine["gpu"]> {
    const gpu = this.run("demo").machine.gpu;
    if (!gpu) throw new Mistake(`the demo in ${this.folder} was run with no GPU`);
    return gpu;
  }

  /** The rows of a step that pass a test. They are of floats, and were timed. */
  select(step: string, test: (row: Row) => boolean): Row[] {
    return this.run(step).rows.filter(
      (row) =>
        row.type === "float" &&
        row.median_ms > 0 &&
        (row.demonstration || (row.verified && !row.impossible)) &&
        test(row),
    );
  }

  /** A row at all its sizes. The address is STEP/NAME or STEP/TABLE/NAME. */
  sweep(address: string): Row[] {
    const [step = "", ...rest] = address.trim().split("/");
    const name = rest.pop();
    const rows = this.select(
      step,
      (row) => row.name === name && rest.every((table) => table === row.table),
    );
    if (rows.length === 0) throw new Mistake(`no verified, timed row is called "${address}"`);
    const tables = [...new Set(rows.map((row) => row.table))];
    if (tables.length > 1)
      throw new Mistake(`"${address}" is in several tables; name one of: ${tables.join("; ")}`);
    return rows;
  }

  /** One row. The address may end in @SIZE; otherwise a sweep gives its row for 1e8. */
  row(address: string): Row {
    const [name = "", size] = address.split("@");
    const rows = this.sweep(name);
    const wanted = size === undefined ? USUAL_SIZE : Number(size);
    const isOnly = size === undefined && rows.length === 1;
    const row = isOnly ? rows[0] : rows.find((each) => each.asked_n === wanted);
    if (!row) throw new Mistake(`"${name}" was not timed at n = ${size ?? USUAL_SIZE}`);
    this.use([row]);
    return row;
  }

  use(rows: Row[]): void {
    this.used.push(...rows);
  }

  /** Says where the rows used since the last call are from, and whether they count the copies. */
  takeCredit(): string | undefined {
    const rows = this.used;
    this.used = [];
    if (rows.length === 0) return undefined;
    const onGpu = rows.filter((row) => row.runs_on === "gpu");
    const copying = onGpu.filter((row) => row.includes_transfers).length;
    const sizes = [...new Set(rows.map((row) => row.n))];
    const threads = this.run("demo").machine.cpu_threads;
    const where = onGpu.length > 0 ? "on" : "on the host of";
    const parts = [`Recorded ${where} one ${this.card().name}, with ${threads} CPU threads`];
    if (sizes.length === 1) parts.push(`${count(sizes[0] ?? 0)} floats`);
    if (onGpu.length === 0) parts.push("no GPU, no copies");
    else if (copying === 0) parts.push("copies of the data not included");
    else parts.push(copying === onGpu.length ? "copies included" : "copies only where it says so");
    return parts.join(" · ");
  }
}
