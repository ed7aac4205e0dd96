// What the figures around the open row share.
//   report.cutoff()          the one that the reader has chosen in Decisions
//   report.isAbove(prediction, cutoff)   as analysis/decisions/rule.py has it
//   report.sidedText(prediction, cutoff)   the prediction, in more digits if rounding would change its side
//   report.follow(element, signal, rest)   for `connect`: keeps `given.open` and `given.cutoff` up to
//       date. After an edit it waits `rest` ms for the next, and is marked data-stale meanwhile.
{
  const { report, field } = Leafsum;
  const address = Leafsum.address("fig-cutoff");

  Leafsum.cutoffField = (start, link) => (link === "identity" ? field.number(start) : field.number(start, 0, 1));

  report.cutoff = () => {
    const { start, read } = Leafsum.cutoffField(report.data.decisions.start, report.given.model.link);
    return read(address.get("at") ?? "") ?? start;
  };

  report.isAbove = (prediction, cutoff) => prediction >= Math.fround(cutoff);

  report.sidedText = (prediction, cutoff) => {
    const text = report.given.phrases.prediction([prediction], 0);
    const read = Math.fround(Leafsum.parse(text.replaceAll(",", "")));
    return report.isAbove(read, cutoff) === report.isAbove(prediction, cutoff) ? text : Leafsum.exact(prediction);
  };

  report.follow = (element, signal, rest = 0) => {
    let timer;
    const update = () => {
      clearTimeout(timer);
      element.removeAttribute("data-stale");
      const [open, cutoff] = [Leafsum.explored(document.querySelector("leafsum-explorer")), report.cutoff()];
      if (open !== element.given.open || cutoff !== element.given.cutoff) element.amend({ open, cutoff });
    };
    const changed = ({ target }) => {
      if (!target.matches("leafsum-explorer, leafsum-cutting")) return;
      if (!rest || (target.matches("leafsum-explorer") && target.state.row !== element.given.open?.number)) return update();
      element.toggleAttribute("data-stale", true);
      clearTimeout(timer);
      timer = setTimeout(update, rest);
    };
    // By then the explorer has started.
    queueMicrotask(() => {
      update();
      document.addEventListener("leafsum-change", changed, { signal });
      for (const type of ["leafsum-address", "beforeprint"]) addEventListener(type, update, { signal });
    });
  };
}
