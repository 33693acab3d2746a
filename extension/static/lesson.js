// One open notebook of the course. Its other half is urlkit/course/frontend.py, which decides
// what changes. Opening a notebook runs the course's own code only, never the notebook's.
import { folderOf, join, nameOf, notebooksIn, read, write } from "./notebooks.js";
import { saveAsYouType } from "./saving.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const ASLEEP = "<p><em>This is a picture of the widget, until its cell has run again.</em></p>";

export class Lesson {
  constructor(app, panel) {
    Object.assign(this, { app, panel, context: panel.context });
    saveAsYouType(app, panel, this.say.bind(this), () => this.reporting(this.reconnect()));
    const session = panel.sessionContext;
    let isLost = false; // the kernel has gone, is restarting, or cannot be reached
    const begin = () => {
      isLost = false;
      this.putWidgetsToSleep();
      this.reporting(this.attach(session.session?.kernel));
    };
    const follow = () => {
      const { status, connectionStatus } = session.session?.kernel ?? {};
      if (connectionStatus !== "connected" || /restarting|dead/.test(status)) {
        isLost = true;
        this.putWidgetsToSleep();
      } else if (isLost && status === "idle") begin();
    };
    session.kernelChanged.connect(begin, panel);
    session.statusChanged.connect(follow, panel);
    session.connectionStatusChanged.connect(follow, panel);
    begin();
  }

  // The server is back. If it was restarted, its kernels are gone.
  async reconnect() {
    const session = this.panel.sessionContext;
    await this.app.serviceManager.sessions.refreshRunning();
    const kernel = session.session?.kernel;
    if (!kernel) await session.changeKernel({ name: this.context.model.defaultKernelName });
    else if (kernel.connectionStatus !== "connected") await kernel.reconnect();
  }

  // A widget dies with its kernel. Its stored picture is shown until the cell has run again.
  putWidgetsToSleep() {
    for (const { outputs } of this.context.model.cells)
      (outputs?.toJSON() ?? []).forEach((output, index) => {
        if (!output.data?.[WIDGET]) return;
        const data = { ...output.data, "text/html": ASLEEP + (output.data["text/html"] ?? "") };
        delete data[WIDGET];
        outputs.set(index, { ...output, data });
      });
  }

  // The kernel says which code is the course's, since a cell's tag proves nothing about its text.
  wakeWidgets(coursesOwnCode) {
    for (const cell of this.panel.content.widgets)
      if (
        coursesOwnCode.includes(cell.model.sharedModel.source) &&
        cell.model.outputs?.toJSON().every((output) => !output.data?.[WIDGET])
      )
        cell.constructor.execute(cell, this.panel.sessionContext).catch(() => {});
  }

  async attach(kernel) {
    if (!kernel) return;
    const name = nameOf(this.context.path);
    const code = `__import__("urlkit.course.frontend").course.frontend.attach(${JSON.stringify(name)})`;
    const request = { code, silent: true, store_history: false, stop_on_error: false };
    const reply = await kernel.requestExecute(request).done.catch(() => null);
    if (reply?.content.status !== "ok") return; // it was restarted, or has no urlkit
    this.replies = [];
    const comm = (this.comm = kernel.createComm("urlkit"));
    comm.onMsg = ({ content: { data } }) => {
      if (comm !== this.comm) return; // this page has attached again since, and must answer once
      if (data.job === "read") this.reporting(this.readFolder(data.except));
      else if (data.job) this.reporting(this.refreshFolder());
      else this.replies.shift()(data);
    };
    this.comm.open();
    const { news, widgets: coursesOwnCode } = await this.refresh([name]);
    for (const line of news) this.say(line, "info");
    if (!this.panel.isDisposed) this.wakeWidgets(coursesOwnCode);
  }

  async refresh(names) {
    const pathOf = (name) => join(folderOf(this.context.path), name);
    const contents = await Promise.all(names.map((name) => read(this.app, pathOf(name))));
    const notebooks = Object.fromEntries(names.map((name, index) => [name, contents[index]]));
    const reply = await new Promise((resolve) => {
      this.replies.push(resolve);
      this.comm.send({ notebooks });
    });
    if (reply.error) throw new Error(reply.error);
    for (const [name, notebook] of reply.writes)
      if (!(await write(this.app, pathOf(name), notebook, notebooks[name])))
        return this.refresh(names);
    return reply;
  }

  // After Restore.
  async refreshFolder() {
    const { news } = await this.refresh(await notebooksIn(this.app, folderOf(this.context.path)));
    this.comm.send({ done: news });
  }

  // Before Save my work.
  async readFolder(lessons) {
    const folder = folderOf(this.context.path);
    const names = await notebooksIn(this.app, folder).catch(() => [nameOf(this.context.path)]);
    const paths = names.filter((name) => !lessons.includes(name)).map((name) => join(folder, name));
    const notebooks = await Promise.all(paths.map((path) => read(this.app, path)));
    // Outputs can be larger than a message may be.
    const typed = ({ cells }) => ({ metadata: {}, cells: cells.map((cell) => ({ ...cell, outputs: [], attachments: {} })) });
    this.comm.send({ as_typed: notebooks.filter(Boolean).map(typed) });
  }

  reporting(job) {
    job.catch((error) => this.say(`The course could not finish: ${error.message}`, "error"));
  }

  say(message, type) {
    this.app.commands.execute("apputils:notify", { message, type, options: { autoClose: 30000 } });
  }
}
