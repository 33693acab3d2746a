// Starts Pyodide with the learner's progress in place.
//
// JupyterLite's own file access needs HTTPS or localhost, which a laptop on a classroom network
// does not have. IndexedDB works everywhere, so each piece appended to the progress file is kept
// there, and is passed to the kernels of the other open notebooks.
import { loadPyodide as load } from "./start.mjs";

const FILE = "/tmp/progress.jsonl"; // the first learner's. The others' are in folders beside it.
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
  database.onversionchange = () => database.close(); // or Clear Browser Data would wait for ever
  const store = (mode) => database.transaction("text", mode).objectStore("text");
  // A piece is the first learner's text, or another learner's folder and text.
  const append = (piece) => {
    const [folder, text] = Array.isArray(piece) ? piece : ["", piece];
    pyodide.FS.mkdirTree(`/tmp/${folder}`);
    pyodide.FS.writeFile(`/tmp/${folder}/progress.jsonl`, text, { flags: "a" });
  };

  const otherKernels = new BroadcastChannel(NAME);
  otherKernels.onmessage = (event) => append(event.data);
  (await result(store("readonly").getAll())).forEach(append);
  globalThis.keepProgress = (folder, text) => {
    const piece = folder ? [folder, text] : text;
    store("readwrite").add(piece);
    otherKernels.postMessage(piece);
  };
  return pyodide;
}
