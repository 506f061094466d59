// A listing: lines of a real source file, found by what they say.

import { posix } from "node:path";
import hljs from "highlight.js";
import { Mistake, Settings, escaped, readText } from "./text.js";

const ROOM = { width: 1124, height: 390 }; // pixels, leaving a line of text below
const CHARACTER = { width: 0.6, height: 1.5 }; // of the font's size
const [SMALLEST_FONT, LARGEST_FONT] = [20, 30];
const GAP = "// ...";

function onlyLineWith(text: string, lines: string[], path: string): number {
  const found = lines.flatMap((line, index) => (line.includes(text) ? [index] : []));
  if (found.length !== 1)
    throw new Mistake(`"${text}" should be on one line of ${path}, and is on ${found.length}`);
  return found[0] ?? 0;
}

/** The last line of the statement or function that starts at the top of these lines. */
function endOfStatement(lines: string[]): number {
  let depth = 0;
  return lines.findIndex((line) => {
    const code = line.replace(/\/\/.*/, "").trim();
    depth += code.split(/[{(]/).length - code.split(/[})]/).length;
    return depth === 0 && /[;}]$/.test(code);
  });
}

function excerpt(path: string, from: string, to: string | undefined): string[] {
  const all = readText(path).split("\n");
  const rest = all.slice(onlyLineWith(from, all, path));
  const start = to === undefined ? 0 : rest.findIndex((line) => line.includes(to));
  if (start < 0) throw new Mistake(`no line of ${path} has "${to}" after the "from:" line`);
  const length = endOfStatement(rest.slice(start));
  if (length < 0) throw new Mistake(`the listing of ${path} has no end`);
  const lines = rest.slice(0, start + length + 1);
  const indent = Math.min(...lines.filter(Boolean).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}

/** Each "from:" starts an excerpt, and a "to:" may follow it. */
function excerpts(path: string, settings: Settings): string[] {
  settings.required("from");
  const lines = settings.pairs.flatMap(([key, from], index) => {
    const [nextKey, to] = settings.pairs[index + 1] ?? [];
    if (key === "to" && settings.pairs[index - 1]?.[0] !== "from")
      throw new Mistake(`"to:" belongs on the line after its "from:"`);
    return key === "from" ? [GAP, ...excerpt(path, from, nextKey === "to" ? to : undefined)] : [];
  });
  for (const text of [...settings.all("mark"), ...settings.all("skip")]) {
    if (!lines.some((line) => line.includes(text)))
      throw new Mistake(`no line in this listing of ${path} has "${text}"`);
  }
  return lines.slice(1).filter((line) => !settings.all("skip").some((text) => line.includes(text)));
}

/** Students know a starter by the name of the file that they edit. */
function caption(path: string): string {
  return path.replace(/^lessons\/(.*)\/starter(.*)/, "lessons/$1/exercise$2, as it starts");
}

export function listing(path: string, body: string[]): string {
  if (/(^|\/)lessons\/[^/]+\/exercise\.c/.test(posix.normalize(path)))
    throw new Mistake(`a student may have changed ${path}; list the starter beside it`);
  const settings = new Settings(body, ["from", "to", "mark", "skip"]);
  const lines = excerpts(path, settings);
  const fitting = Math.min(
    ROOM.width / CHARACTER.width / Math.max(...lines.map((line) => line.length)),
    ROOM.height / CHARACTER.height / lines.length,
  );
  const size = Math.max(SMALLEST_FONT, Math.min(LARGEST_FONT, Math.floor(fitting)));
  const html = lines.map((line) => {
    const isMarked = settings.all("mark").some((text) => line.includes(text));
    const code = hljs.highlight(line || " ", { language: "cpp" }).value;
    return `<span class="line${isMarked ? " marked" : ""}">${code}</span>`;
  });
  return (
    `<figure class="listing"><pre style="font-size:${size}px">${html.join("")}</pre>` +
    `<figcaption>${escaped(caption(path))}</figcaption></figure>`
  );
}
