// Draws a graph, in the styles that printed figures have. Text is only ever text.

let looks;

function make(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

function outline(look, w, h, paint) {
  if (["ellipse", "point"].includes(look.shape)) {
    return make("svg:ellipse", { rx: w / 2, ry: h / 2, ...paint });
  }
  if (look.shape === "octagon") {
    const [x, y, c] = [w / 2, h / 2, Math.min(10, h / 3)];
    const half = [[c - x, -y], [x - c, -y], [x, c - y], [x, y - c]];
    return make("svg:polygon", { points: [...half, ...half.map(([a, b]) => [-a, -b])].join(" "), ...paint });
  }
  const rx = look.style.includes("rounded") ? 8 : 0;
  return make("svg:rect", { x: -w / 2, y: -h / 2, width: w, height: h, rx, ...paint });
}

function shapes(style, fresh, evidence, w, h) {
  const own = looks.nodes[style];
  // A new node keeps the fill that gives its style, unless it has none.
  const look = { ...own, ...(fresh && looks.newNode), ...(style !== "plain" && { fillcolor: own.fillcolor }) };
  if (look.shape === "point") w = h = 7;
  const paint = { fill: look.fillcolor, stroke: look.color, "stroke-width": look.penwidth };
  if (look.style.includes("dashed")) paint["stroke-dasharray"] = "5 2";
  const ring = { fill: "none", stroke: "var(--blue)", "stroke-width": 2, "stroke-dasharray": "6 3" };
  return [
    evidence && outline(looks.nodes.plain, w + 9, h + 9, ring),
    outline(look, w, h, paint),
    look.peripheries && outline(look, w - 7, h - 7, { fill: "none", stroke: own.color }),
  ];
}

function words(lines, small, x = 0, y = 0) {
  const rows = [...lines.map((line) => [line, 14]), ...small.map((line) => [line, 10])];
  const written = rows.filter(([line]) => line);
  let top = y - written.reduce((sum, [, size]) => sum + size + 1, 0) / 2;
  return written.map(([line, size]) => {
    top += size + 1;
    const fill = size < 14 ? "var(--muted)" : "var(--ink)";
    return make("svg:text", { x, y: top - size / 4, "font-size": size, "text-anchor": "middle", fill }, line);
  });
}

const HEADS = { tee: "M-4,-5V5", odot: "M0,0a4,4 0 1 0 -8,0a4,4 0 1 0 8,0" };

function arrow(style, fresh, [[x, y, ...curve], tip, middle], label = "") {
  if (x === undefined) return null;
  const look = { ...looks.edges[style], ...(fresh && looks.newEdge) };
  const [stroke, ...doubled] = look.color.split(":");
  const width = Number(look.penwidth);
  const d = `M${x},${y}C${curve.join(" ")}${tip.length && look.arrowhead === "tee" ? `L${tip}` : ""}`;
  const line = (paint) => make("svg:path", { d, fill: "none", stroke, ...paint });
  const parts = doubled.length
    ? [line({ "stroke-width": 2 * width + 2 }), line({ stroke: "var(--panel)", "stroke-width": 2 })]
    : [line({ "stroke-width": width, "stroke-dasharray": look.style === "dashed" && "5 3" })];
  if (tip.length && look.dir !== "none") {
    const [dx, dy] = [tip[0] - curve.at(-2), tip[1] - curve.at(-1)];
    parts.push(make("svg:path", {
      d: HEADS[look.arrowhead] ?? "M0,0L-8,3.2V-3.2Z",
      transform: `translate(${tip}) rotate(${Math.atan2(dy, dx) * 180 / Math.PI})`,
      fill: look.arrowhead ? "white" : stroke,
      stroke,
      "stroke-width": look.arrowhead === "tee" ? 2.5 : Math.min(width, 1.5),
    }));
  }
  const text = label && middle.length ? words([], label, ...middle) : [];
  return make("svg:g", { class: classes({ edge: true, [style]: true, new: fresh }) }, ...parts, ...text);
}

// What this step changed. Shortening brings old objects and composites into view, and those are not new.
function news(panel, before, time) {
  const old = new Map(before.nodes.map((node) => [node[1], node]));
  const nodes = new Set();
  for (const [, key, style, marked, stamp, lines] of panel.nodes) {
    const was = old.get(key);
    const changed = was ? was[2] !== style || String(was[5]) !== String(lines) : (stamp ?? time) === time;
    if (marked || changed) nodes.add(key);
  }
  const reaches = (from, to, style) => {
    const seen = new Set([from]);
    for (const key of seen) {
      for (const [, a, b, kind] of before.edges) {
        if (a === key && (kind === style || kind === "level")) seen.add(b);
        if (b === key && kind === "level") seen.add(a);
      }
    }
    return seen.has(to) && from !== to;
  };
  const known = (key) => old.has(key) || nodes.has(key);
  const edges = panel.edges.filter(([, a, b, style, marked]) =>
    marked || (known(a) && known(b) && !reaches(a, b, style) && !before.edges.some(
      ([, c, d, kind]) => a === c && b === d && kind === style)));
  return { nodes, edges: new Set(edges) };
}

// Loose objects that are wrapped stand in a frame, so that their heights are not read as ranks.
function tray([left, bottom, right, top] = []) {
  if (left === undefined) return [];
  const paint = { fill: "none", stroke: "var(--muted)", "stroke-dasharray": "1 3" };
  return [
    make("svg:rect", { x: left, y: top, width: right - left, height: bottom - top, ...paint }),
    ...words([], ["no arrows here: in no order"], (left + right) / 2, top + 11),
  ];
}

// On one picture of a whole dialogue, the news is where it stands, and the rest of its walk is still to come.
function progress(panel, walk, time) {
  const sofar = walk.filter(([since]) => since <= time).map(([, key]) => key);
  const steps = (keys) => keys.slice(1).map((key, k) => `${keys[k]} ${key}`);
  const [whole, here] = [walk.map(([, key]) => key), sofar.at(-1)];
  const later = new Set([...whole, ...steps(whole)]);
  for (const done of [...sofar, ...steps(sofar)]) later.delete(done);
  return { nodes: new Set([here]), edges: new Set(panel.edges.filter(([, a, b]) => a === sofar.at(-2) && b === here)), later };
}

// A picture shrinks no further than this, which leaves its small print 9 px high. Then it scrolls.
const SMALLEST = 0.9;

function figure(animation, panel, fresh, evidence, used) {
  const sheet = animation.sheets[panel.sheet];
  const edges = panel.edges.map((edge) => {
    used.edges.add(edge[3]);
    const drawn = arrow(edge[3], fresh.edges.has(edge), sheet.edges[edge[0]], edge[5]);
    if (fresh.later?.has(`${edge[1]} ${edge[2]}`)) drawn?.classList.add("later");
    return drawn;
  });
  const nodes = panel.nodes.map(([at, key, style, , stamp, lines, small]) => {
    const [x, y, w, h] = sheet.nodes[at];
    const flags = { node: true, [style]: true, new: fresh.nodes.has(key), later: fresh.later?.has(key), evidence: evidence.has(stamp) };
    used.nodes.add(style);
    used.evidence ||= flags.evidence;
    return make("svg:g", { class: classes(flags), "data-key": key, transform: `translate(${x},${y})` },
      ...shapes(style, flags.new, flags.evidence, w, h), ...words(lines, small));
  });
  const [width, height] = sheet.size;
  const box = { width, height, viewBox: `0 0 ${width} ${height}`, style: `min-width:${Math.ceil(width * SMALLEST)}px` };
  const drawing = make("svg:svg", { ...box, role: "img", "aria-label": panel.title }, ...tray(sheet.tray), ...edges, ...nodes);
  return make("figure", {}, make("figcaption", {}, panel.title),
    make("div", { class: "scroll" }, width && drawing),
    make("p", { class: "note" }, panel.nodes.length ? panel.note : `(empty) ${panel.note}`));
}

// Columns keep their widths through the animation. Several rows share a line where there is room.
function grid(animation, frame, room) {
  animation.widths ??= Array.from({ length: frame.columns }, (_, column) => {
    const own = animation.frames.flatMap((each) => each.panels.filter((_, k) => k % frame.columns === column));
    const widths = own.map((number) => animation.sheets[animation.panels[number].sheet].size[0]).sort((a, b) => a - b);
    return Math.max(150, widths[Math.floor(widths.length * 0.75)] ?? 0) + 20;
  });
  const rows = room / animation.widths.reduce((a, b) => a + b);
  const abreast = Math.min(Math.max(1, Math.floor(rows / SMALLEST)), Math.ceil(frame.panels.length / frame.columns));
  const line = animation.widths.map((width) => `minmax(0,${width}fr)`).join(" ");
  return rows > 0.8 && `grid-template-columns:repeat(${abreast},${line})`;
}

const byInterest = (a, b) => b.dataset.interest - a.dataset.interest;

// A panel names its nodes by number, and the ends of its edges by their places on the sheet.
function unfold(animation, number) {
  const panel = animation.panels[number];
  if (!panel) return undefined;
  const nodes = panel.nodes.map(([at, node]) => [at, ...animation.nodes[node]]);
  const keys = new Map(nodes);
  return { ...panel, nodes, edges: panel.edges.map(([at, a, b, ...rest]) => [at, keys.get(a), keys.get(b), ...rest]) };
}

function graph(animation, frame, previous, moment) {
  const used = { nodes: new Set(), edges: new Set(), evidence: false };
  const figures = frame.panels.map((number, k) => {
    const [panel, before] = [number, previous?.panels?.[k]].map((each) => unfold(animation, each));
    const fresh = frame.spans ? progress(panel, frame.walk, moment.time) : news(panel, before ?? panel, moment.time);
    const drawn = figure(animation, panel, fresh, moment.evidence, used);
    const changed = fresh.nodes.size + fresh.edges.size > 0;
    const cites = panel.nodes.some(([, , , , stamp]) => stamp !== moment.time && moment.evidence.has(stamp));
    const own = panel.title.split(": ")[0] === moment.speaker;
    drawn.dataset.interest = 4 * changed + 2 * cites + (changed && own);
    return drawn;
  });
  const columns = grid(animation, frame, moment.width);
  if (!columns || moment.narrow) figures.sort(byInterest);
  const key = (meaning, ...parts) =>
    make("li", {}, make("svg:svg", { width: 38, height: 26, viewBox: "-19 -13 38 26" }, ...parts), meaning);
  const sample = [[-17, 0, 0, 0, 0, 0, 9, 0], [17, 0], []];
  const keys = Object.entries(frame.legend).map(([style, meaning]) =>
    used.nodes.has(style) ? key(meaning, ...shapes(style, false, false, 28, 17))
      : used.edges.has(style) && key(meaning, arrow(style, false, sample)));
  const legend = make("ul", { class: "legend" }, ...keys,
    key(frame.spans ? "bold: where it stands; pale: still to come" : "bold: changed at this step", ...shapes("plain", true, false, 28, 17)),
    used.evidence && key("evidence", ...shapes("plain", false, true, 24, 13)));
  return [make("div", { class: "panels", style: !moment.narrow && columns }, ...figures), legend];
}
