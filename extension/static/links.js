// Jupyter follows links to other notebooks in text cells, but not in widgets.
import { folderOf, join, openNotebooks } from "./notebooks.js";

export function followLinks(app) {
  document.addEventListener("click", async (event) => {
    const link = event.target.closest?.(".uk-panel a[data-uk-cell]");
    const from = link && openNotebooks(app).find((panel) => panel.node.contains(link));
    if (!from) return;
    event.preventDefault();
    const path = join(folderOf(from.context.path), link.getAttribute("href"));
    const panel = await app.commands.execute("docmanager:open", { path });
    await panel.revealed;
    const cells = panel.content.widgets;
    const index = cells.findIndex((cell) => cell.model.id === link.dataset.ukCell);
    panel.content.activeCellIndex = Math.max(index, 0);
    await panel.content.scrollToItem(Math.max(index, 0), "start");
  });
}
