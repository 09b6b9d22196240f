// JupyterLab's image renderer reads an output's width and height from its metadata, but not its
// alternative text. This is a prebuilt extension, small enough to need no bundler: JupyterLab
// calls init with the modules that it shares, and then get.
(() => {
  let shared;

  async function images() {
    const [provider] = Object.values(shared["@jupyterlab/rendermime"]);
    const { RenderedImage, imageRendererFactory } = (await provider.get())();

    class DescribedImage extends RenderedImage {
      async render(model) {
        await super.render(model);
        const alt = model.metadata[this.mimeType]?.alt;
        if (alt) {
          this.node.querySelector("img").alt = alt;
        }
      }
    }

    return () => ({
      id: "assay-alt-text:images",
      rendererFactory: {
        ...imageRendererFactory,
        mimeTypes: ["image/png"],
        createRenderer: options => new DescribedImage(options),
      },
    });
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["assay-alt-text"] = { init: modules => { shared = modules; }, get: images };
})();
