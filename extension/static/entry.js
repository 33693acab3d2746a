// JupyterLab loads an extension through these two functions, which a bundler usually writes.
{
  const plugin = import(new URL("plugin.js", document.currentScript.src));
  (window._JUPYTERLAB ??= {})["urlkit-course"] = {
    init() {},
    async get() {
      const { default: definition } = await plugin;
      return () => ({ __esModule: true, default: definition });
    },
  };
}
