// What was typed but not yet saved when a tab was closed. It waits in the browser for the next one.
import { PLACE } from "./tabs.js";

const PREFIX = `urlkit draft of ${PLACE} `;
let isCleared = false;

/** `bases` are the versions that the file may have, if nobody else has changed it. */
export function keepDraft(path, notebook, bases) {
  if (isCleared) return;
  const keep = (cells) => localStorage.setItem(PREFIX + path, JSON.stringify({ notebook: { ...notebook, cells }, bases }));
  try {
    keep(notebook.cells);
  } catch {
    keep(notebook.cells.map((cell) => (cell.outputs ? { ...cell, outputs: [] } : cell))); // for room
  }
}

export const draftOf = (path) => JSON.parse(localStorage.getItem(PREFIX + path));
export const dropDraft = (path) => localStorage.removeItem(PREFIX + path);

export function clearDrafts() {
  isCleared = true;
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
