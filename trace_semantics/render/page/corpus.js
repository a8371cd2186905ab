// The table of a corpus. The rows come worst first, and a page of them is drawn at a time.

const PAGE = 200;
const VERDICTS = { fails: "✗", unknown: "?", holds: "✓", vacuous: "–" };

async function corpus(section, openable) {
  const rows = await unpack(section.dataset.rows);
  const [form, more] = [section.querySelector("form"), section.querySelector("#more")];
  const headings = [...section.querySelectorAll("#rows th")];
  const checks = headings.flatMap((heading, k) => ("check" in heading.dataset ? [k] : []));
  const alphabetical = new Intl.Collator("en", { numeric: true }).compare;
  let shown = PAGE;

  function wanted(row) {
    const { check, verdict, text, openable: only } = form.elements;
    const asked = checks.filter((k) => !check.value || headings[k].dataset.name === check.value);
    const verdicts = asked.map((k) => row[k]).filter(Boolean);
    // With no check chosen, a dialogue holds only if every check with something to judge does.
    const found = verdict.value === "holds" ? verdicts.includes("holds") && verdicts.every((v) => v === "holds" || v === "vacuous")
      : verdicts.some((v) => v === verdict.value || !verdict.value) || !(check.value || verdict.value);
    return found && (!only.checked || openable.has(row[0]))
      && (!text.value || row.join("\n").toLowerCase().includes(text.value.toLowerCase()));
  }

  function cell(value, k) {
    if (value === null) return make("td");
    if (!k && openable.has(value)) {
      return make("td", {}, make("a", { href: `#${new URLSearchParams({ id: value })}` }, value));
    }
    if (checks.includes(k)) return make("td", { class: value }, `${VERDICTS[value]} ${value === "vacuous" ? "nothing to judge" : value}`);
    if (typeof value !== "number") return make("td", {}, value);
    return make("td", { class: "figure" }, value.toLocaleString("en", { maximumSignificantDigits: 6 }));
  }

  function draw() {
    const kept = rows.filter(wanted);
    const drawn = kept.slice(0, shown).map((row) => make("tr", {}, ...row.map(cell)));
    section.querySelector("#rows tbody").replaceChildren(...drawn);
    form.querySelector("output").textContent = `${kept.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    more.hidden = kept.length <= shown;
  }

  headings.forEach((heading, k) => heading.querySelector("button").addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rank = (value) => (checks.includes(k) ? Object.keys(VERDICTS).indexOf(value) : value);
    const order = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : alphabetical(a, b));
    rows.sort((a, b) => (a[k] === null) - (b[k] === null) || sign * order(rank(a[k]), rank(b[k])));
    draw();
  }));
  form.oninput = () => { shown = PAGE; draw(); };
  form.onsubmit = (event) => event.preventDefault();
  more.onclick = () => { shown += PAGE; draw(); };
  draw();
}
