// Runs before JupyterLite in the live course's page, and stands between it and the server.
{
  window.urlkitArrival = new URL(location.href); // Jupyter takes the path out of the address
  const plainFetch = window.fetch;
  const settings = new URL("../jupyter-lite.json", location.href).href;

  // Jupyter waits for its settings, and they name the storage of whoever is here.
  const completed = async (response) => {
    if (!response.ok) throw new Error(`${settings} gave ${response.status}.`);
    const file = await response.json();
    const config = file["jupyter-config-data"];
    checkFiles(config.runtimeTypes);
    const troubles = new BroadcastChannel(`urlkit start ${Math.random()}`);
    troubles.onmessage = ({ data }) => cannotStart(data);
    const { configureFor, whoIsHere } = await import(new URL(config.learnersUrl, settings));
    configureFor(await whoIsHere(), config, troubles.name);
    return new Response(JSON.stringify(file));
  };

  window.fetch = (resource, options) => {
    // A republish leaves addresses unchanged, so the server must say that a cached copy is current.
    const sent = plainFetch(resource, { cache: "no-cache", ...options });
    if (resource !== settings) return sent;
    const whole = sent.then(completed);
    whole.catch((error) => cannotStart(error.message)); // Jupyter would go on without its settings
    return whole;
  };
}
