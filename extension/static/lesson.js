// One open notebook of the course. Its other half is urlkit/course/frontend.py, which decides
// what changes. Opening a notebook runs the course's own code only, never the notebook's.
import { folderOf, notebooksIn, openNotebooks, read, write } from "./notebooks.js";

const SAVE_AFTER_MS = 1500;
const WIDGET = "application/vnd.jupyter.widget-view+json";
const ASLEEP = "<p><em>Run the cell to use this again.</em></p>";

export class Lesson {
  constructor(app, panel) {
    Object.assign(this, { app, panel, context: panel.context });
    this.saveDrafts();
    this.putWidgetsToSleep();
    const session = panel.sessionContext;
    const attach = () => this.reporting(this.attach(session.session?.kernel));
    let isRestarting = false;
    session.kernelChanged.connect(attach, panel);
    session.statusChanged.connect((_, status) => {
      if (status.endsWith("restarting")) {
        isRestarting = true;
        this.putWidgetsToSleep();
      } else if (isRestarting && status === "idle") {
        isRestarting = false;
        attach();
      }
    }, panel);
    attach();
  }

  saveDrafts() {
    const { context, panel } = this;
    let timer = null;
    let isBehind = false; // there are changes that no save has started on
    let hasFailed = false; // Jupyter has said so, and once is enough until a save works

    // Saves take turns, whoever asks. Two at once look to Jupyter like a conflict on disk.
    const plainSave = context.save.bind(context);
    const saveNow = async () => {
      isBehind = false;
      await plainSave();
      if (isBehind && !panel.isDisposed) context.model.dirty = true;
    };
    let queue = Promise.resolve();
    context.save = () => (queue = queue.then(saveNow, saveNow));

    const saveDraft = async () => {
      if (isBehind && !panel.isDisposed && !hasFailed) await context.save().catch(() => {});
      timer = isBehind && !panel.isDisposed && !hasFailed ? later() : null;
    };
    const later = () => setTimeout(saveDraft, SAVE_AFTER_MS);
    context.model.contentChanged.connect(() => {
      isBehind = true;
      timer ??= later();
    }, panel);
    context.saveState.connect((_, state) => {
      if (state !== "started") hasFailed = state === "failed";
    }, panel);
  }

  // A widget dies with its kernel. Its stored picture is shown until the cell has run again.
  putWidgetsToSleep() {
    for (const { outputs } of this.context.model.cells)
      (outputs?.toJSON() ?? []).forEach((output, index) => {
        if (!output.data?.[WIDGET]) return;
        const data = { ...output.data, "text/html": ASLEEP + (output.data["text/html"] ?? "") };
        delete data[WIDGET];
        outputs.set(index, { ...output, data, metadata: { ...output.metadata, asleep: true } });
      });
  }

  wakeWidgets(coursesOwnCode) {
    for (const cell of this.panel.content.widgets)
      if (
        cell.model.outputs?.toJSON().some((output) => output.metadata?.asleep) &&
        coursesOwnCode.includes(cell.model.sharedModel.source)
      )
        cell.constructor.execute(cell, this.panel.sessionContext).catch(() => {});
  }

  async attach(kernel) {
    if (!kernel) return;
    const path = JSON.stringify(this.context.path);
    const code = `__import__("urlkit.course.frontend").course.frontend.attach(${path})`;
    const request = { code, silent: true, store_history: false, stop_on_error: false };
    const reply = await kernel.requestExecute(request).done.catch(() => null);
    if (reply?.content.status !== "ok") return; // it was restarted, or has no urlkit
    this.replies = [];
    this.comm = kernel.createComm("urlkit");
    this.comm.onMsg = ({ content: { data } }) => {
      if (data.job) this.reporting(this.refreshFolder(data));
      else this.replies.shift()(data);
    };
    this.comm.open();
    const { news, code: coursesOwnCode } = await this.refresh([this.context.path], false);
    for (const line of news) this.say(line, "info");
    if (!this.panel.isDisposed) this.wakeWidgets(coursesOwnCode);
  }

  async refresh(paths, isWhole, folder = folderOf(this.context.path)) {
    const contents = await Promise.all(paths.map((path) => read(this.app, path)));
    const notebooks = Object.fromEntries(paths.map((path, index) => [path, contents[index]]));
    const reply = await new Promise((resolve) => {
      this.replies.push(resolve);
      this.comm.send({ folder, notebooks, is_whole: isWhole });
    });
    if (reply.error) throw new Error(reply.error);
    for (const [path, notebook] of reply.writes)
      if (!(await write(this.app, path, notebook, notebooks[path]))) {
        const again = isWhole ? await notebooksIn(this.app, folder) : paths;
        return this.refresh(again, isWhole, folder);
      }
    return reply;
  }

  // After Restore or Switch learner. `start` is the page at which the next learner begins.
  async refreshFolder({ folder, start }) {
    const { app } = this;
    const { news } = await this.refresh(await notebooksIn(app, folder), true, folder);
    if (!start) return this.comm.send({ done: news });
    const leaving = folderOf(this.context.path);
    for (const panel of openNotebooks(app))
      if (folderOf(panel.context.path) === leaving) {
        await panel.context.save();
        await panel.sessionContext.shutdown();
        panel.dispose();
      }
    await app.commands.execute("filebrowser:go-to-path", { path: `/${folder}` });
    await app.commands.execute("docmanager:open", { path: start });
    for (const line of news) this.say(line, "info");
  }

  reporting(job) {
    job.catch((error) => this.say(`The course could not finish: ${error.message}`, "error"));
  }

  say(message, type) {
    this.app.commands.execute("apputils:notify", { message, type, options: { autoClose: 30000 } });
  }
}
