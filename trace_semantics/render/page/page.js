// Opens what the address names: t, view and finding; t2, view2 and finding2 for a second column; id in a corpus.

(async () => {
  looks = await unpack(document.body.dataset.looks);
  const overview = document.querySelector("#corpus");
  const suffix = (k) => (k && !overview ? "2" : "");

  const steppers = [...document.querySelectorAll("article")].map((article, k) =>
    stepper(article, (changes) => {
      address.set(Object.fromEntries(Object.entries(changes).map(([key, value]) => [key + suffix(k), value])));
      activate(steppers[k]);
      show(k);
    }));
  let active;

  function activate(chosen) {
    active = chosen;
    for (const each of steppers) each.article.classList.toggle("active", each === chosen);
  }

  const show = (k) => steppers[k].show(Number.parseFloat(address.get(`t${suffix(k)}`)), address.get(`view${suffix(k)}`));

  async function open() {
    const opened = steppers.filter(({ article }) => !overview || article.dataset.id === address.get("id"));
    for (const each of steppers) each.article.hidden = !opened.includes(each);
    if (overview && opened.length && !overview.hidden) scrollTo(0, 0);
    if (overview) overview.hidden = opened.length > 0;
    for (const back of document.querySelectorAll(".back")) back.href = address.link({ id: null, t: null, view: null, finding: null });
    activate(opened[0]);
    await Promise.all(opened.map((each) => show(steppers.indexOf(each))));
  }

  for (const each of steppers) {
    for (const kind of ["pointerdown", "focusin"]) each.article.addEventListener(kind, () => activate(each));
  }
  addEventListener("keydown", (event) => {
    const inside = event.target.closest?.(".stepper");
    const keys = { ArrowLeft: -1, ArrowRight: 1, ...(inside && { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }) };
    if (!active || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    active.move(keys[event.key]);
  });
  addEventListener("resize", () => steppers.forEach(({ article }, k) => article.hidden || show(k)));
  if (overview) await corpus(overview, new Set(steppers.map(({ article }) => article.dataset.id)));
  await address.watch(open);
  document.body.classList.add("ready");
})();
