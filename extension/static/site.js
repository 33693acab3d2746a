// On the static site, progress is in a database of its own: see launching/boot.mjs.

export const isSite = (app) => Boolean(app.serviceManager.contents.defaultDrive?.clearStorage);

// Help > Clear Browser Data must leave nothing for the next learner.
export function clearProgressWithNotebooks(app) {
  const { contents, serverSettings } = app.serviceManager;
  const name = `urlkit progress for ${new URL(serverSettings.baseUrl).pathname}`;
  const clearNotebooks = contents.defaultDrive.clearStorage.bind(contents.defaultDrive);
  contents.defaultDrive.clearStorage = async () => {
    await clearNotebooks();
    await new Promise((onsuccess, onerror) =>
      Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }),
    );
  };
}
