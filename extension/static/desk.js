// Marking from the keyboard, at the teacher's desk.
const MARK = ".uk-mark input";
const SAVE_AFTER_MS = 1000;

export function helpWithMarking() {
  const on = (type, handle) => window.addEventListener(type, handle, { capture: true });
  // A new mark is typed over the old one.
  on("focusin", ({ target }) => target.matches?.(MARK) && target.select());
  // A digit is a mark, wherever the focus is. To Jupyter it would mean "make this cell a heading".
  on("keydown", (event) => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    const box = target.closest?.(".jp-Notebook")?.querySelector(MARK);
    if (!box?.offsetParent || !/^\d$/.test(key) || ctrlKey || metaKey || altKey) return;
    if (target.matches("input, select, textarea, [contenteditable]")) return;
    event.stopPropagation();
    box.focus();
  });
  // A box sends its text when it is left. A comment is sent at each pause too.
  let timer;
  on("input", ({ target }) => {
    if (!target.matches?.(".uk-words input")) return;
    clearTimeout(timer);
    timer = setTimeout(() => target.dispatchEvent(new Event("change", { bubbles: true })), SAVE_AFTER_MS);
  });
}
