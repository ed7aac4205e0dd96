// needs: engine/read/model engine/read/rows figures/explorer figures/tree_browser open/importances open/private
// <leafsum-open>: takes a reader's model and rows, and shows them in the course's own figures.
// Its data is a payload from figures/live/open_model.py.
{
  const { html, t, num } = Leafsum;
  // Where the command is the remedy itself. After any other refusal the file must change first.
  const COMMAND_READS = /^(unreadable|many_(?!outputs))/;

  const worded = (error) => {
    if (!(error instanceof Leafsum.Refusal)) throw error;
    return t(`open.${error.key}`, error.values);
  };

  const outputNames = ({ kind, levels }) => {
    if (kind === "normal") return [t("report.mean"), t("report.log_variance")];
    return levels.length ? levels.map((level) => t("report.quantile", { level })) : undefined;
  };

  const listed = (names) => names.slice(0, 8).join(", ") + (names.length > 8 ? ", …" : "");

  class Open extends HTMLElement {
    #given;
    #file; // {name, document, outputs}
    #model;
    #turn = 0; // a slow file must not replace one that was chosen after it

    #part(name) {
      return this.querySelector(`[data-part="${name}"]`);
    }

    connectedCallback() {
      this.#given = Leafsum.data(this.dataset.payload);
      Object.assign(Leafsum.labels, this.#given.labels);
      const on = (name, type, act) => this.#part(name).addEventListener(type, act);
      on("choose", "click", () => this.#part("file").click());
      on("file", "change", ({ target }) => {
        this.#open(target.files[0]);
        target.value = ""; // so that the same file, saved anew, can be chosen again
      });
      on("example", "click", () => {
        const { model, rows, outputs } = this.#given.example;
        this.#open(new File([model], "penguins.json"), { rows, outputs });
      });
      on("facts", "change", ({ target }) => this.#attempt(this.#file.name, () => this.#show(this.#file, target.checked)));
      // Text can arrive as one event for each line or key, and reading it all takes a moment.
      let waiting;
      on("paste", "input", () => {
        clearTimeout(waiting);
        waiting = setTimeout(() => this.#draw(), 100);
      });
      on("predictions", "click", ({ target }) => target.value && this.#figure("explorer").set({ row: Number(target.value) }));
      this.#part("explorer").addEventListener("click", (event) => this.#toTree(event), true);
      this.addEventListener("leafsum-change", () => this.#markRow());
      // The whole window takes a drop, or a near miss would replace the page with the file.
      for (const type of ["dragover", "dragleave", "drop"]) {
        addEventListener(type, (event) => {
          if (!event.dataTransfer.types.includes("Files")) return;
          event.preventDefault();
          this.toggleAttribute("data-dragging", type === "dragover");
          if (type === "drop") this.#open(event.dataTransfer.files[0]);
        });
      }
    }

    #figure(part) {
      return this.#part(part).firstElementChild;
    }

    async #open(file, { rows, outputs } = {}) {
      if (!file) return;
      const turn = ++this.#turn;
      this.#part("said").textContent = t("open.reading", file);
      await this.#attempt(file.name, async () => {
        Leafsum.limit("megabytes", file.size / 1e6);
        const bytes = new Uint8Array(await file.arrayBuffer().catch(() => Leafsum.refuse("unreadable")));
        if (turn !== this.#turn) return;
        const opened = { name: file.name, document: Leafsum.readDocument(bytes), outputs };
        // The reader's own rows stay for the next model, and the example's go with it.
        const paste = this.#part("paste");
        if (rows || paste.value === this.#given.example.rows) paste.value = rows ?? "";
        this.#show(opened, false);
      });
    }

    async #attempt(name, act) {
      try {
        await act();
      } catch (error) {
        const other = error.key === "archive" ? "open.command_archive" : "open.command_next";
        const lead = COMMAND_READS.test(error.key) ? "open.command_reads" : other;
        const direct = lead !== "open.command_next" && /^\w[\w.-]*$/.test(name);
        this.#part("opened").hidden = true;
        this.#part("said").innerHTML = html`<div class="refusal"><p><b>${t("open.refused", { name })}</b></p><p>${worded(error)}</p>
          <p>${t(lead)} <code>leafsum explain ${direct ? name : "model.json"} data.csv</code></p></div>`;
      }
    }

    #show(file, allRounds) {
      const model = Leafsum.readModel(file.document, this.#given.tasks, allRounds);
      const another = file !== this.#file;
      [this.#file, this.#model] = [file, model];
      this.#part("said").textContent = t("open.opened", file);
      this.#part("opened").hidden = false;
      if (another) this.#describe();
      this.#part("tree-count").textContent = num(model.treeNumber.at(-1) + 1);
      this.#part("importances").replaceChildren(Leafsum.create("importances", { model }));
      const kept = !another && this.#figure("explorer").state;
      this.#draw();
      if (kept) this.#figure("explorer").set({ ...kept, from: null });
    }

    #describe() {
      const { objective, features, savedBy, bestRound, totalRounds, named } = this.#model;
      const coded = features.filter(({ categorical, categories }) => categorical && !categories).map(({ name }) => name);
      const fact = (key, value) => html`<div><dt>${t(`open.${key}`)}</dt><dd>${value}</dd></div>`;
      const rounds = bestRound && t("open.all_rounds", { best: num(bestRound), total: num(totalRounds) });
      this.#part("facts").innerHTML = html`<dl>${fact("objective_title", objective)}${fact("trees", html`<span data-part="tree-count"></span>`)}
          ${fact("features", num(features.length))}${fact("saved_by", `XGBoost ${savedBy}`)}</dl>
        ${rounds && html`<p><label><input type="checkbox" autocomplete="off"> ${rounds}</label></p>`}
        ${coded.length > 0 && html`<p>${t("open.codes_only", { names: listed(coded) })}</p>`}
        ${this.#given.tasks[objective].maybeCustom && html`<p class="hint">${t("open.maybe_custom")}</p>`}`;
      this.#part("paste-label").textContent = named ? t("open.paste_label") : t("open.paste_in_order", { count: num(features.length) });
      this.#part("paste").placeholder = features.slice(0, 20).map(({ name }) => name).join("\t");
    }

    // Rows that are refused leave none behind, so that no result is taken for theirs.
    #readRows() {
      const [paste, said] = [this.#part("paste"), this.#part("pasted")];
      said.textContent = "";
      paste.ariaInvalid = null;
      if (!paste.value.trim()) return [];
      try {
        const { values, byName, unused } = Leafsum.readRows(paste.value, this.#model);
        said.textContent = Leafsum.sentences(
          t("open.pasted", { count: num(values.length) }),
          !byName && t("open.pasted_by_position"),
          unused.length > 0 && t("open.pasted_unused", { names: listed(unused) }),
        );
        return values;
      } catch (error) {
        said.textContent = worded(error);
        paste.ariaInvalid = "true";
        return [];
      }
    }

    #draw() {
      const [model, values] = [this.#model, this.#readRows()];
      const rows = { count: values.length, numbers: [...values.keys()], at: (index) => ({ values: values[index] }) };
      const data = { model, rows, outputs: this.#file.outputs ?? outputNames(model), treesPage: "#open-trees" };
      this.#list(new Leafsum.Phrases(model, data), values);
      this.#part("trees").replaceChildren();
      this.#part("explorer").replaceChildren(Leafsum.create("explorer", data));
      this.#part("trees").append(Leafsum.create("tree_browser", data));
    }

    // With many outputs, only the likeliest class, or the first few, fit on a line.
    #list(phrases, values) {
      const { model } = phrases;
      const line = (row, number) => {
        const { margin, prediction } = Leafsum.predict(model, row);
        const [likeliest] = Leafsum.link("argmax", margin);
        const text = (output) => phrases.prediction(prediction, output);
        const shown = model.link === "softmax" ? `${phrases.outputs[likeliest]} (${text(likeliest)})` : listed([...prediction.keys()].slice(0, 9).map(text));
        return html`<tr><td><button type="button" value="${number}" aria-label="${t("phrases.row_number", { row: number })}">${number}</button></td><td>${shown}</td></tr>`;
      };
      const head = html`<thead><tr><th>${t("report.row")}</th><th>${t("report.prediction")}</th></tr></thead>`;
      this.#part("predictions").innerHTML = values.length ? html`<table class="listing">${head}<tbody>${values.map(line)}</tbody></table>` : "";
    }

    #markRow() {
      const [list, row] = [this.#part("predictions"), this.#figure("explorer")?.state?.row];
      list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      list.querySelector(`[value="${row}"]`)?.setAttribute("aria-current", "true");
    }

    #toTree(event) {
      const link = event.target.closest("a[href]");
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      const [browser, row] = [this.#figure("trees"), Leafsum.explored(this.#figure("explorer"))];
      browser.set({ tree: Number(link.textContent), output: row.output, row: null, followed: row });
      browser.querySelector("[data-arrival]").focus({ preventScroll: true });
      this.querySelector("#open-trees").scrollIntoView();
    }
  }

  customElements.define("leafsum-open", Open);
}
