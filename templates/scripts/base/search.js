// Repairs to the theme's search.

// Browsers start no worker from file://, so there the search's script runs in a hidden frame.
if (location.protocol === "file:") {
  window.Worker = class extends EventTarget {
    constructor(address) {
      super();
      const frame = Object.assign(document.createElement("iframe"), { hidden: true });
      const script = Object.assign(document.createElement("script"), { src: address });
      frame.srcdoc = script.outerHTML;
      this.scope = new Promise((resolve) => {
        frame.addEventListener("load", () => {
          const scope = frame.contentWindow;
          scope.postMessage = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
          resolve(scope);
        });
      });
      document.body.append(frame);
    }

    async postMessage(data) {
      const scope = await this.scope;
      scope.dispatchEvent(new MessageEvent("message", { data: scope.structuredClone(data) }));
    }
  };
}

{
  // The theme listens for keys, and a paste or a phone's Chinese keyboard presses none.
  const box = document.querySelector(".md-search__input");
  box?.addEventListener("input", () => box.dispatchEvent(new Event("keyup")));

  // The index outweighs a lesson, so it waits for a search, or for a result's words to mark.
  const wanted = new Promise((resolve) => {
    box?.addEventListener("focus", resolve);
    if (/[?&][hq]=/.test(location.search)) resolve();
  });
  window.XMLHttpRequest = class extends XMLHttpRequest {
    open(method, address, ...rest) {
      this.waits = String(address).endsWith("/search_index.json");
      super.open(method, address, ...rest);
    }

    async send(body) {
      if (this.waits) await wanted;
      super.send(body);
    }
  };
}
