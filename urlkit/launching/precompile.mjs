// Runs precompile.py in the site's own Python, since bytecode suits only the version that made it.
// Usage: node precompile.mjs FOLDER, where FOLDER has node_modules/pyodide and wheels/.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(folder, "node_modules/pyodide/pyodide.mjs")));
// A fixed seed makes the same bytecode each time, so that browsers can keep what has not changed.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const wheel of readdirSync(join(folder, "wheels"))) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(join(folder, "wheels", wheel))), "zip", {
    extractDir: pyodide.runPython("__import__('site').getsitepackages()[0]"),
  });
}
try {
  const script = readFileSync(new URL("precompile.py", import.meta.url), "utf-8");
  pyodide.runPython(script);
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's minified source
  process.exit(1);
}
writeFileSync(join(folder, "compiled.zip"), pyodide.FS.readFile("/tmp/compiled.zip"));
