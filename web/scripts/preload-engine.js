/** Names the engine in the page's head, so that it starts to download before any script has arrived. */
export const preloadEngine = () => ({
  name: "lanista-preload-engine",
  apply: "build",
  transformIndexHtml(_, { bundle }) {
    const { fileName, source } = Object.values(bundle).find(({ names }) => names?.includes("lanista.wasm"));
    // The style and the script are small, and draw the page, so they go first.
    const attrs = { rel: "preload", as: "fetch", crossorigin: true, fetchpriority: "low", href: `./${fileName}` };
    return [{ tag: "link", attrs: { ...attrs, "data-engine-bytes": String(source.length) }, injectTo: "head" }];
  },
});
