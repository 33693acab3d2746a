// What the course needs from the page, alike in JupyterLab, on Binder and on the static site.
import { helpWithMarking, isGuestAtTheDesk, keepFromRunning } from "./desk.js";
import { keepKeysInWidgets } from "./keys.js";
import { Lesson } from "./lesson.js";
import { followLinks } from "./links.js";
import { dress, makeRoom } from "./looks.js";
import { isSite, serveTheBar } from "./site.js";

export default {
  id: "urlkit-course:plugin",
  autoStart: true,
  activate(app) {
    dress();
    keepKeysInWidgets();
    helpWithMarking();
    followLinks(app);
    if (isSite(app)) serveTheBar(app);
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, context) {
        if (isGuestAtTheDesk(context)) return keepFromRunning(panel);
        // Other notebooks are none of our business. The first release's lack the mark.
        context.ready.then(() => {
          if (!isSite(app) && !context.model.getMetadata("urlkit")) return;
          makeRoom(app, panel);
          new Lesson(app, panel);
        });
      },
    });
  },
};
