// The address says what is shown: #t=7&view=stores, with t2 and view2 for a second dialogue, and id in a corpus.

(async () => {
  looks = await unpack(document.body.dataset.looks);
  const overview = document.querySelector("#corpus");
  const suffix = (k) => (k && !overview ? "2" : "");
  const fromAddress = () => new URLSearchParams(location.hash.slice(1));
  let [state, saving] = [fromAddress(), null];

  const steppers = [...document.querySelectorAll("article")].map((article, k) =>
    stepper(article, (changes) => {
      for (const [name, value] of Object.entries(changes)) state.set(name + suffix(k), value);
      // Browsers refuse a flood of changes to the address, as when a key is held down.
      clearTimeout(saving);
      saving = setTimeout(() => history.replaceState(null, "", `#${state}`), 60);
      activate(steppers[k]);
      show(k);
    }));
  let active;

  function activate(chosen) {
    active = chosen;
    for (const each of steppers) each.article.classList.toggle("active", each === chosen);
  }

  const show = (k) => steppers[k].show(Number.parseFloat(state.get(`t${suffix(k)}`)), state.get(`view${suffix(k)}`));

  async function open() {
    clearTimeout(saving);
    state = fromAddress();
    const opened = steppers.filter(({ article }) => !overview || article.dataset.id === state.get("id"));
    for (const each of steppers) each.article.hidden = !opened.includes(each);
    if (overview && opened.length && !overview.hidden) scrollTo(0, 0);
    if (overview) overview.hidden = opened.length > 0;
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
  addEventListener("hashchange", open);
  addEventListener("resize", () => steppers.forEach(({ article }, k) => article.hidden || show(k)));
  if (overview) await corpus(overview, new Set(steppers.map(({ article }) => article.dataset.id)));
  await open();
  document.body.classList.add("ready");
})();
