// Runs first in the site's page, and stands between JupyterLite and the server.
{
  const plainFetch = window.fetch;
  const settings = new URL("../jupyter-lite.json", location.href).href;
  window.fetch = async (resource, options) => {
    // A republish leaves addresses unchanged, so the server must say that a cached copy is current.
    const response = await plainFetch(resource, { cache: "no-cache", ...options });
    if (resource !== settings) return response;
    // Jupyter waits for its settings, and they name the storage of whoever is here.
    const file = await response.json();
    const config = file["jupyter-config-data"];
    const { configureFor, whoIsHere } = await import(new URL(config.learnersUrl, settings));
    configureFor(await whoIsHere(), config);
    window.urlkitArrival = new URL(location.href); // Jupyter takes the path out of the address
    return new Response(JSON.stringify(file));
  };
}
