// Runs first in the site's page. JupyterLite fetches its settings and the notebooks from addresses
// that a republish leaves unchanged, so a cached copy is used only if the server says it is current.
{
  const plainFetch = window.fetch;
  window.fetch = (resource, options) => plainFetch(resource, { cache: "no-cache", ...options });
}
