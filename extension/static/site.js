// What the static site's bar asks of Jupyter. The bar is urlkit/launching/browser/learners.mjs.
import { clearDrafts } from "./drafts.js";
import { goTo } from "./links.js";
import { openNotebooks } from "./notebooks.js";

export const isSite = (app) => Boolean(app.serviceManager.contents.defaultDrive?.clearStorage);

export function serveTheBar(app) {
  window.addEventListener("urlkit:leaving", ({ detail }) =>
    detail.push(...openNotebooks(app).map((panel) => panel.context.save())),
  );
  window.addEventListener("urlkit:save", () => {
    const hasButton = (cell) => /^(my_work|progress)\(\)$/m.test(cell.source);
    const { context } = app.shell.currentWidget ?? {};
    const isHere = context?.model.sharedModel.cells?.some(hasButton);
    goTo(app, isHere ? context.path : "00_start_here.ipynb", hasButton);
  });
  // Help > Clear Browser Data takes the learner's progress too.
  const drive = app.serviceManager.contents.defaultDrive;
  const clearNotebooks = drive.clearStorage.bind(drive);
  drive.clearStorage = async () => {
    clearDrafts();
    const detail = [clearNotebooks()];
    window.dispatchEvent(new CustomEvent("urlkit:cleared", { detail }));
    await Promise.all(detail);
  };
}

// The notebook that a link names stays in front, though Jupyter goes on restoring the last visit's
// tabs, until the learner does something.
export async function followTheAddress(app) {
  const path = new URLSearchParams(window.urlkitArrival?.search).get("path");
  if (!path) return;
  let hasActed = false;
  for (const type of ["pointerdown", "keydown"])
    window.addEventListener(type, () => (hasActed = true), { capture: true, once: true });
  const open = () => {
    if (hasActed || app.shell.currentWidget?.context?.path === path) return;
    const panel = [...app.shell.widgets("main")].find((each) => each.context?.path === path);
    if (panel) app.shell.activateById(panel.id);
  };
  await app.restored;
  for (const signal of [app.shell.currentChanged, app.shell.layoutModified]) signal.connect(() => setTimeout(open));
  open();
}
