// Draws a table. A cell is [text, style, new, whole, cut], and a held item [column, text, since, until].

// A cell that leaves items out ends in a button, which lists them all.
function opening(text, items) {
  const [, shown, count] = /^(.*?)(and [\d,]+ more)?$/s.exec(text);
  const [button, short] = [make("button", { "aria-expanded": "false" }, count ?? "show all"), make("span", {}, shown)];
  button.onclick = () => {
    const open = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", open);
    short.textContent = open ? `${items().join("\n")}\n` : shown;
    button.textContent = open ? "show less" : count ?? "show all";
  };
  return [short, button];
}

function cells(frames, at, r, previous) {
  const [row, time] = [frames[at].rows[r], frames[at].times[r]];
  const before = previous?.rows?.find((other) => other[0][0] === row[0][0]);
  return row.map(([text, style, marked, , cut], c) => {
    const changed = previous && (before?.[c]?.[0] !== text || before[c][1] !== style);
    const tint = style !== "plain" && style !== "dot" && looks.nodes[style].fillcolor;
    const signed = `${looks.signs[style]} ${text}`.trim();
    const held = cut && frames.findLast((frame, k) => k <= at && frame.held?.length)?.held;
    const items = () => held
      .filter(([column, , since, until]) => column === c && since <= time && time < (until ?? Infinity)).map(([, item]) => item);
    return make("td", { class: classes({ new: marked || changed }), "data-tint": tint, style: tint && `background:${tint}` },
      ...(held ? opening(signed, items) : [signed]));
  });
}

// Evidence on another page of a long table is brought to this one. Talk has no row, so the last row before it is current.
function table(frames, at, previous, { time, evidence }) {
  const frame = frames[at];
  const now = frame.times.findLast((each) => each <= time);
  const pages = [...frames.keys()].filter((k) => k === at || (frame.spans && evidence.size && frames[k].spans));
  const rows = pages.flatMap((k) => [...frames[k].rows.keys()].flatMap((r) => {
    const when = frames[k].times[r];
    const flags = { now: frame.spans && when === now, later: when > time, evidence: evidence.has(when) };
    return k === at || flags.evidence ? [make("tr", { class: classes(flags) }, ...cells(frames, k, r, previous))] : [];
  }));
  const used = new Set(["new", ...frame.rows.flat().map((cell) => cell[1])]);
  const keys = Object.entries(frame.legend).filter(([style]) => used.has(style))
    .map(([style, meaning]) => make("li", {}, `${looks.signs[style] ?? ""} ${meaning}`));
  const head = make("thead", {}, make("tr", {}, ...frame.headings.map((text) => make("th", {}, text))));
  return [make("table", {}, head, make("tbody", {}, ...rows)), make("ul", { class: "legend" }, ...keys)];
}
