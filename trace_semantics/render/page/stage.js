// Puts the frame for a moment on the stage, and scrolls to what matters in it.

// Scrolls `box` alone, and only if `part` is not wholly in it. Of a part too large, the start shows.
function reveal(box, part, axes = ["top", "left"]) {
  if (!part) return;
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  const covered = box.querySelector("thead")?.offsetHeight ?? 0;
  for (const axis of axes) {
    const [size, room, skip] = axis === "top" ? [inner.height, box.clientHeight - covered, covered] : [inner.width, box.clientWidth, 0];
    const offset = inner[axis] - outer[axis] - skip;
    if (offset < 0 || offset + size > room) box[axis === "top" ? "scrollTop" : "scrollLeft"] += offset - Math.max(0, room - size) / 2;
  }
}

function plot(frame, { time }) {
  frame.drawing ??= new DOMParser().parseFromString(frame.svg, "image/svg+xml").documentElement;
  frame.drawing.style.minWidth = `${Number.parseFloat(frame.drawing.getAttribute("width")) * 0.8}px`;
  for (const mark of frame.drawing.querySelectorAll("[class*='at-']")) {
    const at = Number(/at-(\d+)/.exec(mark.getAttribute("class"))[1]);
    mark.classList.toggle("later", at > time);
    mark.classList.toggle("now", at === time);
  }
  return [make("div", { class: "plot" }, frame.drawing)];
}

function picture(animation, moment) {
  const { frames } = animation;
  const at = Math.max(0, frames.findLastIndex((frame) => frame.time <= moment.time));
  const frame = frames[at];
  const stale = !frame.spans && frame.time !== null && frame.time !== moment.time;
  const previous = stale || frame.spans ? undefined : frames[at - 1];
  const notes = [
    frame.note,
    // In a short dialogue, only a move of another game has no frame.
    stale && (moment.long ? "In a dialogue this long, this view is redrawn only every few moves." : "Unchanged since."),
    frame.walk?.findLast(([since]) => since <= moment.time)?.[1] === "" && "The state at this time is not drawn.",
  ];
  const heading = make("h3", {}, frame.title, frame.spans && `${moment.time}`);
  const note = make("span", { class: "note" }, " ", notes.filter(Boolean).join(" "));
  const [drawing, legend = ""] = frame.svg ? plot(frame, moment) : frame.rows ? table(frames, at, previous, moment) : graph(animation, frame, previous, moment);
  // On a phone, words about the picture would push it out of sight.
  if (moment.narrow) return [heading, drawing, note, legend];
  heading.append(note);
  return [heading, legend, drawing];
}

function stage(box, animation, moment) {
  const narrow = matchMedia("(max-width: 820px)").matches;
  box.replaceChildren(...picture(animation, { ...moment, narrow, width: box.clientWidth }));
  const focus = (figure) => [".node.evidence:not(.new)", ".node.new", ".edge.new", ".node"].map((kind) => figure.querySelector(kind)).find(Boolean);
  const figures = [...box.querySelectorAll("figure")].sort(byInterest);
  for (const figure of figures) reveal(figure.querySelector(".scroll"), focus(figure), ["left"]);
  if (narrow && figures.length) box.scrollTop = 0;
  if (figures[0]?.dataset.interest > 0) reveal(box, focus(figures[0]), ["top"]);
  const row = box.querySelector("tr.now") ?? box.querySelector("td.new")?.parentElement;
  reveal(box, row, ["top"]);
  reveal(box, row?.querySelector("td.new"), ["left"]);
}
