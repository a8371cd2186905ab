// The table of a corpus. The rows come worst first, and a page of them is drawn at a time.
// The address has its filters (check, verdict, text, openable), its order (sort, down), and any id.

const PAGE = 200;
const VERDICTS = { fails: "✗ fails", unknown: "? unknown", holds: "✓ holds", vacuous: "– nothing to judge" };

async function corpus(section, openable) {
  const rows = await unpack(section.dataset.rows);
  const [form, more, asked] = ["form", "#more", "#asked"].map((selector) => section.querySelector(selector));
  const { check, verdict, text, openable: only } = form.elements;
  const headings = [...section.querySelectorAll("#rows th")];
  const column = (name) => headings.findIndex((heading) => heading.dataset.name === name);
  const checks = headings.flatMap((heading, k) => ("check" in heading.dataset ? [k] : []));
  const alphabetical = new Intl.Collator("en", { numeric: true }).compare;
  const words = (row) => row.map((value, k) => (checks.includes(k) ? VERDICTS[value] : value)).join("\n").toLowerCase();
  let shown = PAGE;

  function wanted(row) {
    const verdicts = (check.value ? [column(check.value)] : checks).map((k) => row[k]).filter(Boolean);
    // With no check chosen, a dialogue holds only if every check with something to judge does.
    const found = verdict.value === "holds" ? verdicts.includes("holds") && verdicts.every((v) => v === "holds" || v === "vacuous")
      : verdicts.some((v) => v === verdict.value || !verdict.value) || !(check.value || verdict.value);
    return found && (!only.checked || openable.has(row[0]))
      && (!text.value || words(row).includes(text.value.trim().toLowerCase()));
  }

  function sorted(kept) {
    const [k, sign] = [column(address.get("sort")), address.get("down") ? -1 : 1];
    for (const heading of headings) heading.removeAttribute("aria-sort");
    if (k < 0) return kept;
    headings[k].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rank = (value) => (checks.includes(k) ? Object.keys(VERDICTS).indexOf(value) : value);
    // A log's fields are text even where they are numbers.
    const order = (a, b) => a - b || alphabetical(a, b);
    return kept.sort((a, b) => (a[k] === null) - (b[k] === null) || sign * order(rank(a[k]), rank(b[k])));
  }

  function cell(value, k) {
    if (value === null) return make("td");
    if (checks.includes(k)) return make("td", { class: value }, VERDICTS[value]);
    if (typeof value === "number") return make("td", { class: "figure" }, value.toLocaleString("en", { maximumSignificantDigits: 6 }));
    const opens = !k && openable.has(value);
    return make("td", {}, make("div", {}, opens ? make("a", { href: address.link({ id: value }) }, value) : String(value)));
  }

  // Why the dialogue that the address names has not opened, and what would open it.
  function explain(id, row) {
    const quoted = /^[\w./-]+$/.test(id) ? id : `'${id.replaceAll("'", "'\\''")}'`;
    const why = !row ? [`No dialogue here has the id ${id}. `]
      : row[column("error")] ? [`${id} was not judged, and its row says why. `]
      : [`Only the row of ${id} is in this page. To step through it, run this with the same options for reading:`,
        make("code", {}, `${section.dataset.command} --id ${quoted} -o dialogue.html`)];
    asked.replaceChildren(...why, make("a", { href: address.link({ id: null }) }, row ? "Show the others" : "Dismiss"));
  }

  function draw() {
    const id = address.get("id");
    asked.hidden = !id || openable.has(id);
    const named = asked.hidden ? undefined : rows.find((row) => row[0] === id);
    if (!asked.hidden) explain(id, named);
    const kept = sorted(named ? [named] : rows.filter(wanted));
    const drawn = kept.slice(0, shown).map((row) => make("tr", named ? { "aria-current": "true" } : {}, ...row.map(cell)));
    section.querySelector("#rows tbody").replaceChildren(...drawn);
    form.querySelector("output").textContent = `${kept.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    more.hidden = kept.length <= shown;
  }

  function change(keys) {
    address.set({ ...keys, id: null }, { atOnce: true });
    shown = PAGE;
    draw();
  }

  for (const heading of headings) {
    heading.querySelector("button").onclick = () => change({ sort: heading.dataset.name, down: heading.getAttribute("aria-sort") === "ascending" });
  }
  form.oninput = () => change({ check: check.value, verdict: verdict.value, text: text.value, openable: only.checked });
  form.onsubmit = (event) => event.preventDefault();
  more.onclick = () => { shown += PAGE; draw(); };
  address.watch(() => {
    for (const field of [check, verdict, text]) {
      field.value = address.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
    only.checked = Boolean(address.get("openable"));
    draw();
    // A frame later, when a dialogue that was open has made way for the table.
    if (!asked.hidden) requestAnimationFrame(() => asked.scrollIntoView());
  });
}
