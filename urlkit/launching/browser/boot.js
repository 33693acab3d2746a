// Starts Pyodide with the learner's progress in place.
import { follow } from "./progress.mjs";
import { loadPyodide as load } from "./start.mjs";

const FILE = "/tmp/progress.jsonl";

export async function loadPyodide({ workspace = "", ...options }) {
  const pyodide = await load({ ...options, env: { ...options.env, URLKIT_PROGRESS: FILE } });
  const append = (piece) => pyodide.FS.writeFile(FILE, String(piece), { flags: "a" });
  globalThis.keepProgress = await follow(workspace, append);
  return pyodide;
}
