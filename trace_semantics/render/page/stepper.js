// One dialogue's controls. Each asks for a time through `go`, and `show` answers.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function stepper(article, go) {
  const one = (selector) => article.querySelector(selector);
  const all = (selector) => [...article.querySelectorAll(selector)];
  const [lines, tabs, slider] = [all(".transcript li"), all(".tabs button"), one(".bar input")];
  const times = lines.map((line) => Number(line.dataset.time));
  const last = times.length - 1;
  let [step, evidence, data] = [last, new Set(), null];

  const to = (number) => go({ t: times[Math.max(0, Math.min(last, number))] });

  function follow(finding) {
    const named = `${finding?.dataset.evidence ?? ""}`.split(" ").filter(Boolean).map(Number);
    evidence = new Set(named);
    lines.forEach((line, k) => line.classList.toggle("evidence", evidence.has(times[k])));
    one(".following").hidden = !finding;
    one(".following span").textContent = finding?.querySelector(".message").textContent;
    go(finding ? { t: finding.dataset.time || (named.at(-1) ?? times[last]) } : {});
    if (finding) one(".stepper").focus({ preventScroll: true });
    if (finding) one(".stepper").scrollIntoView();
  }

  async function show(time, view) {
    data ??= unpack(article.dataset.animations);
    const { animations, changes } = await data;
    lines[step].removeAttribute("aria-current");
    step = Number.isNaN(time) ? last : Math.max(0, times.findLastIndex((each) => each <= time));
    const [line, list] = [lines[step], one(".transcript")];
    line.setAttribute("aria-current", "step");
    const top = line.offsetTop - list.scrollTop;
    if (top < 0 || top + line.offsetHeight > list.clientHeight) {
      list.scrollTop = line.offsetTop - Math.max(0, list.clientHeight - line.offsetHeight) / 2;
    }
    slider.value = step;
    one(".previous").disabled = step === 0;
    one(".next").disabled = step === last;
    one(".bar output").textContent = `time ${times[step]} of ${times[last]}`;
    const said = changes[times[step]] ?? (step ? ["No store changes."] : []);
    one(".changes").replaceChildren(...said.map((text) => make("li", {}, text)));
    const name = Object.hasOwn(animations, view) ? view : Object.keys(animations)[0];
    for (const tab of tabs) tab.setAttribute("aria-selected", tab.textContent === name);
    const moment = { time: times[step], evidence, width: one(".picture").clientWidth };
    if (name) one(".picture").replaceChildren(...picture(animations[name], moment));
  }

  lines.forEach((line, k) => line.addEventListener("click", () => to(k)));
  for (const tab of tabs) tab.onclick = () => go({ view: tab.textContent });
  for (const finding of all(".finding")) finding.onclick = () => follow(finding);
  one(".following button").onclick = () => follow(null);
  one(".previous").onclick = () => to(step - 1);
  one(".next").onclick = () => to(step + 1);
  slider.oninput = () => to(Number(slider.value));
  return { article, show, move: (by) => to(step + by) };
}
