// One dialogue's controls. Each asks through `go` for a time `t`, a `view` or a `finding`, and `show` answers.

async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function stepper(article, go, link) {
  const one = (selector) => article.querySelector(selector);
  const all = (selector) => [...article.querySelectorAll(selector)];
  const [lines, tabs, slider] = [all(".transcript li"), all(".tabs button"), one(".bar input")];
  const times = lines.map((line) => Number(line.dataset.time));
  const last = times.length - 1;
  const findings = new Map(all(".finding").map((finding) => [finding.dataset.finding, finding]));
  let [step, followed, data] = [last, undefined, null];

  const to = (number) => go({ t: times[Math.max(0, Math.min(last, number))] });

  const cited = (finding) => `${finding?.dataset.evidence ?? ""}`.split(" ").filter(Boolean).map(Number);
  const timeOf = (finding) => Number(finding?.dataset.time || (cited(finding).at(-1) ?? times[last]));
  // Where a click on a finding, or on one of its times, leads.
  const aim = (finding, target) => ({ t: target.dataset.t ?? timeOf(finding), finding: finding.dataset.finding });

  function follow(finding) {
    followed?.removeAttribute("aria-current");
    followed = finding;
    finding?.setAttribute("aria-current", "true");
    const evidence = new Set(cited(finding));
    lines.forEach((line, k) => line.classList.toggle("evidence", evidence.has(times[k])));
    one(".following").hidden = !finding;
    one(".following span").textContent = finding?.querySelector(".message").textContent;
    const links = [...evidence].slice(0, 200).map((t) => make("a", { "data-t": `${t}`, href: link({ t, finding: finding.dataset.finding }) }, `${t}`));
    one(".following small").replaceChildren(...(links.length ? ["Evidence:", ...links.flatMap((a) => [" ", a]), " · "] : []));
  }

  function arrive() {
    one(".stepper").focus({ preventScroll: true });
    one(".stepper").scrollIntoView();
  }

  // Under a pointer the page should not jump, so it does only when the move or the stage is out of sight.
  function keepInSight() {
    const [line, scene] = [lines[step], one(".stage")].map((part) => part.getBoundingClientRect());
    if (line.top < 0 || Math.max(line.top + 24, scene.top + Math.min(scene.height, 300)) > innerHeight) one(".stepper").scrollIntoView();
  }

  async function show({ t, view, finding }) {
    if (!data) for (const each of findings.values()) for (const a of each.querySelectorAll("a")) a.href = link(aim(each, a));
    data ??= unpack(article.dataset.animations);
    const { animations, changes } = await data;
    if (findings.get(finding) !== followed) follow(findings.get(finding));
    const time = Number.isNaN(Number.parseFloat(t)) ? timeOf(followed) : Number.parseFloat(t);
    lines[step].removeAttribute("aria-current");
    step = Math.max(0, times.findLastIndex((each) => each <= time));
    lines[step].setAttribute("aria-current", "step");
    slider.value = step;
    one(".previous").disabled = step === 0;
    one(".next").disabled = step === last;
    one(".bar output").textContent = `time ${times[step]} of ${times[last]}`;
    const said = changes[times[step]] ?? (step ? ["No store changes."] : []);
    one(".changes").replaceChildren(...said.map((text) => make("li", {}, text)));
    const name = Object.hasOwn(animations, view) ? view : Object.keys(animations)[0];
    for (const tab of tabs) tab.setAttribute("aria-selected", tab.textContent === name);
    reveal(one(".tabs"), one(".tabs [aria-selected=true]"), ["left"]);
    reveal(one(".transcript"), lines[step], ["top"]);
    const moment = { time: times[step], speaker: lines[step].dataset.speaker, evidence: new Set(cited(followed)), long: last > 100 };
    if (name) stage(one(".picture"), animations[name], moment);
  }

  async function choose(event, finding) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await go(aim(finding, event.target));
    arrive();
  }

  lines.forEach((line, k) => line.addEventListener("click", () => to(k)));
  for (const tab of tabs) tab.onclick = () => go({ view: tab.textContent });
  for (const finding of findings.values()) finding.onclick = (event) => choose(event, finding);
  one(".following small").onclick = (event) => event.target.dataset.t && choose(event, followed);
  one(".following button").onclick = () => go({ t: times[step], finding: null });
  one(".previous").onclick = () => to(step - 1);
  one(".next").onclick = () => to(step + 1);
  slider.oninput = () => to(Number(slider.value));
  return { article, show, arrive, keepInSight, move: (by) => to(step + by) };
}
