// JupyterLab's image renderer reads an output's width and height from its metadata, but not its
// alternative text. This is a prebuilt extension, small enough to need no bundler: JupyterLab
// calls init with the modules that it shares, and then get.
(() => {
  let shared;

  const describing = (mimeType, Renderer, factory) => {
    class Described extends Renderer {
      async render(model) {
        await super.render(model);
        const alt = model.metadata[mimeType]?.alt;
        if (alt) {
          this.node.querySelector("img")?.setAttribute("alt", alt);
        }
      }
    }
    return {
      id: "assay-alt-text:" + mimeType,
      rendererFactory: { ...factory, mimeTypes: [mimeType], createRenderer: options => new Described(options) },
    };
  };

  async function images() {
    const [provider] = Object.values(shared["@jupyterlab/rendermime"]);
    const own = (await provider.get())();
    return () => [
      describing("image/png", own.RenderedImage, own.imageRendererFactory),
      describing("image/svg+xml", own.RenderedSVG, own.svgRendererFactory),
    ];
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["assay-alt-text"] = { init: modules => { shared = modules; }, get: images };
})();
