// needs: views/waterfall report/figures/change_scores
// The rows on which two models differ most, and the open one as each model explains it.
{
  const { html, t, num, signed, field, report } = Leafsum;
  const say = (key, values) => t(`report_change.${key}`, values);
  const PAGE = 8;
  const SIDES = ["baseline_model", "current_model"];

  const rowOf = ({ numbers, outputs }, side, index) => {
    const line = (array) => array.subarray((index * array.length) / numbers.length, ((index + 1) * array.length) / numbers.length);
    return { values: line(side.values), contributions: line(side.contributions), margin: line(side.margin), prediction: line(side.prediction), output: outputs[index] };
  };

  const subject = ({ numbers, ids, outputs }, index) => report.given.phrases.subject({ number: numbers[index], id: ids?.[index] }, outputs[index]);
  const headerOf = () => [t("report.row"), ...(report.given.outputs.length > 1 ? [t("report.output")] : []), say("baseline"), say("current"), say("change"), say("cause")];
  const leadOf = ({ numbers, ids, outputs }, index) => [ids?.[index] || numbers[index], ...(report.given.outputs.length > 1 ? [report.given.outputs[outputs[index]]] : [])];

  const list = (given, { list: name, page, row }) => {
    const { numbers, scores: [was, now], causes, lists, decimals } = given;
    const line = (index) => {
      const [key, ...output] = leadOf(given, index);
      const cells = [...output, num(was[index], decimals), num(now[index], decimals), signed(now[index] - was[index], decimals)];
      return html`<tr${numbers[index] === row && html` aria-current="true"`}><th scope="row"><button type="button" ${Leafsum.sets({ row: numbers[index] })}>${key}</button></th>${cells.map((cell) => html`<td>${cell}</td>`)}
        <td class="cause">${causes[index][0]} <span>${signed(causes[index][1], report.given.phrases.decimals)}</span></td></tr>`;
    };
    const [count, first] = [lists[name].length, PAGE * page];
    const turn = (to, key) => (to < 0 || to * PAGE >= count ? html`<button type="button" aria-disabled="true">${t(key)}</button>` : Leafsum.button(t(key), { page: to }));
    return html`<div class="sideways" tabindex="0"><table class="counts"><thead><tr>${headerOf().map((text) => html`<th scope="col">${text}</th>`)}</tr></thead><tbody>${lists[name].slice(first, first + PAGE).map(line)}</tbody></table></div>
      ${count > PAGE && html`<div class="controls toolbar pager">${turn(page - 1, "report.previous")}<span>${say("listed", { first: first + 1, last: Math.min(first + PAGE, count), count })}</span>${turn(page + 1, "report.next")}</div>`}`;
  };

  const explanations = (given, index, width) => {
    const rows = given.sides.map((side) => rowOf(given, side, index));
    const held = rows.flatMap(({ contributions }) => Leafsum.waterfallEnds(contributions)); // so that both have one axis
    const room = width >= 824 ? Math.min(560, (width - 24) >> 1) : Math.min(560, width);
    return rows.map((row, side) => html`<div style="width:${room}px">${Leafsum.waterfall(given.phrases[side], row, room, { title: say(SIDES[side]), held })}</div>`);
  };

  Leafsum.figure("change_rows", {
    kind: "change",
    widest: 1200,

    prepare(data) {
      const { outputs, phrases: { decimals } } = report.given;
      const lists = Object.fromEntries(Object.entries(data.lists).filter(([, rows]) => rows.length));
      const moves = data.scores[1].map((now, at) => now - data.scores[0][at]);
      return { ...data, lists, decimals: report.decimals(moves), phrases: data.sides.map(({ model }) => new Leafsum.Phrases(model, { outputs, decimals })) };
    },

    fields: ({ lists, numbers }) => ({
      list: field.choice("most", Object.keys(lists)),
      page: field.integer(0, 0, Math.floor((lists.most.length - 1) / PAGE)),
      row: field.choice(numbers[lists.most[0]], numbers),
    }),

    // Another list opens at its first row.
    settle({ lists, numbers }, state, changes) {
      const listed = lists[state.list];
      if ("list" in changes) return { ...state, page: 0, row: numbers[listed[0]] };
      return { ...state, page: Math.min(state.page, Math.floor((listed.length - 1) / PAGE)) };
    },

    draw(given, state, width) {
      const index = given.numbers.indexOf(state.row);
      const options = Object.keys(given.lists).map((name) => [name, say(`list_${name}`)]);
      const link = report.given.rows.indexOf(state.row) >= 0 && html`<a class="controls" href="${report.rowLink(state.row)}">${say("open")}</a>`;
      return html`${options.length > 1 && html`<div class="controls toolbar">${Leafsum.menu({ key: "list", label: say("list"), value: state.list, options })}</div>`}${list(given, state)}
        <p class="opened"><b role="status">${subject(given, index)}</b> ${link}</p><div class="abreast">${explanations(given, index, width)}</div>`;
    },

    about: (given, { row }) => subject(given, given.numbers.indexOf(row)),

    table(given, state) {
      const { scores: [was, now], causes, lists } = given;
      const line = (index) => [...leadOf(given, index), ...[was[index], now[index], now[index] - was[index]].map(Leafsum.single), causes[index][0]];
      return [headerOf(), ...lists[state.list].map(line)];
    },
  });
}
