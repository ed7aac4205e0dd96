// needs: report/figures/histogram
// The overview's words are in the page already.
Leafsum.report.slot("predictions", () => Leafsum.report.figure({ id: "predictions", name: "histogram", data: Leafsum.report.data.overview }));
