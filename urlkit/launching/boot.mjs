// Starts Pyodide with the learner's progress in place.
//
// JupyterLite's own file access needs HTTPS or localhost, which a laptop on a classroom network
// does not have. IndexedDB works everywhere, so each piece appended to the progress file is kept
// there, and is passed to the kernels of the other open notebooks.
import { loadPyodide as load } from "./pyodide.mjs";

const FILE = "/tmp/progress.jsonl";
const NAME = `urlkit progress for ${new URL("../..", import.meta.url).pathname}`;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function loadPyodide(options) {
  const pyodide = await load({ ...options, env: { ...options.env, URLKIT_PROGRESS: FILE } });
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("text", { autoIncrement: true });
  const database = await result(opening);
  const store = (mode) => database.transaction("text", mode).objectStore("text");
  const append = (text) => pyodide.FS.writeFile(FILE, text, { flags: "a" });

  const otherKernels = new BroadcastChannel(NAME);
  otherKernels.onmessage = (event) => append(event.data);
  append((await result(store("readonly").getAll())).join(""));
  globalThis.keepProgress = (text) => {
    store("readwrite").add(text);
    otherKernels.postMessage(text);
  };
  return pyodide;
}
