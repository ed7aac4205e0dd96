// What the figures around the open row share.
//   report.cutoff()          the one that the reader has chosen in Decisions
//   report.isAbove(prediction, cutoff)   as analysis/decisions/rule.py has it
//   report.sidedText(prediction, cutoff)   the prediction, in more digits if rounding would change its side
//   report.follow(element, signal, rests)   for `connect`: keeps `given.open` and `given.cutoff` up to
//       date. With `rests`, it waits for a pause in the edits. `open` is null while the row is blank.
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

  report.follow = (element, signal, rests = false) => {
    const { now, soon } = report.resting(element, () => {
      const [open, cutoff] = [report.openRow(), report.cutoff()];
      if (open !== element.given.open || cutoff !== element.given.cutoff) element.amend({ open, cutoff });
    });
    const changed = ({ target }) => {
      if (!target.matches("leafsum-explorer, leafsum-cutting")) return;
      const another = target.matches("leafsum-explorer") && target.state.row !== element.given.open?.number;
      (rests && !another ? soon : now)();
    };
    // By then the explorer has started.
    queueMicrotask(() => {
      now();
      document.addEventListener("leafsum-change", changed, { signal });
      addEventListener("leafsum-address", now, { signal });
    });
  };
}
