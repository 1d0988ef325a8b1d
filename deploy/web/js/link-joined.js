// Runs the modules that nginx has joined into the page, each in a block of text: see joined-head.html.
// A browser imports only from URLs, so each block is given one, and its imports are pointed at those of the others.

{
  const urls = new Map();
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  const link = (url) => {
    if (urls.has(url)) return urls.get(url);
    const blocks = [...document.querySelectorAll("script[data-module]")];
    const block = blocks.find(({ dataset }) => new URL(dataset.module, location.href).href === url);
    if (!block) return url;
    const resolve = (path) => new URL(path, url).href;
    const source = block.text
      .replace(/^(import [^"]*)"(\.[^"]+)"/gm, (_, names, path) => `${names}"${link(resolve(path))}"`)
      .replace(/\bimport\("(\.[^"]+)"\)/g, (_, path) => `joined.importLater("${resolve(path)}")`);
    urls.set(url, URL.createObjectURL(new Blob([source, `\n//# sourceURL=${url}`], { type: "text/javascript" })));
    return urls.get(url);
  };

  window.joined = {
    /** For a module that has arrived, with all that it imports. */
    import: (path) => import(link(new URL(path, location.href).href)),
    importLater: (path) => parsed.then(() => joined.import(path)),
  };
}
