// Opens what the address names: t, view and finding; t2, view2 and finding2 for a second column; id in a corpus.

(async () => {
  // Left to itself, a reloaded page would scroll away from the step again.
  if (["t", "t2", "finding"].some(address.get)) history.scrollRestoration = "manual";
  looks = await unpack(document.body.dataset.looks);
  const overview = document.querySelector("#corpus");
  const suffix = (k) => (k && !overview ? "2" : "");

  const own = (k, keys) => Object.fromEntries(Object.entries(keys).map(([key, value]) => [key + suffix(k), value]));
  const asked = (k) => Object.fromEntries(["t", "view", "finding"].map((key) => [key, address.get(key + suffix(k))]));

  const steppers = [...document.querySelectorAll("article")].map((article, k) =>
    stepper(article, async (changes) => {
      address.set(own(k, changes));
      activate(steppers[k]);
      await show(k);
      steppers[k].keepInSight();
    }, (changes) => address.link(own(k, changes))));
  let active;

  function activate(chosen) {
    active = chosen;
    for (const each of steppers) each.article.classList.toggle("active", each === chosen);
  }

  const show = (k) => steppers[k].show(asked(k));

  async function open() {
    const opened = steppers.filter(({ article }) => !overview || article.dataset.id === address.get("id"));
    for (const each of steppers) each.article.hidden = !opened.includes(each);
    if (overview && opened.length && !overview.hidden) scrollTo(0, 0);
    if (overview) overview.hidden = opened.length > 0;
    for (const back of document.querySelectorAll(".back")) back.href = address.link({ id: null, t: null, view: null, finding: null });
    activate(opened[0]);
    await Promise.all(opened.map((each) => show(steppers.indexOf(each))));
    opened.find((each) => Object.values(asked(steppers.indexOf(each))).some(Boolean))?.arrive();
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
  // A link to where the address already points changes nothing, but should still lead there.
  for (const a of document.querySelectorAll("#contrast a")) a.addEventListener("click", () => a.hash === location.hash && open());
  addEventListener("resize", () => steppers.forEach(({ article }, k) => article.hidden || show(k)));
  if (overview) await corpus(overview, new Set(steppers.map(({ article }) => article.dataset.id)));
  await address.watch(open);
  document.body.classList.add("ready");
})();
