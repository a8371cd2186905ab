// The address says what is shown, as keys: #id=dinner&t=7&view=stores. Each part of the page owns some.

const address = (() => {
  const read = () => new URLSearchParams(location.hash.slice(1));
  let [keys, saving] = [read(), null];
  addEventListener("hashchange", () => {
    clearTimeout(saving);
    keys = read();
  });

  function changed(changes) {
    const next = new URLSearchParams(keys);
    for (const [key, value] of Object.entries(changes)) {
      if (value === null || value === "" || value === false) next.delete(key);
      else next.set(key, value);
    }
    return next;
  }

  return {
    get: (key) => keys.get(key),
    // An `href` to here with some keys changed. Null, "" and false take a key away.
    link: (changes) => `#${changed(changes)}`,
    // The same, at once, with no entry in the history and no call to the watchers.
    set(changes, { atOnce = false } = {}) {
      keys = changed(changes);
      // Browsers refuse a flood of changes to the address, as when a key is held down.
      clearTimeout(saving);
      const save = () => history.replaceState(null, "", `#${keys}`);
      saving = setTimeout(save, 60);
      if (atOnce) try { save(); } catch { /* the timer tries again */ }
    },
    // Calls `show` now, and whenever a link, the history or the reader changes the address.
    watch(show) {
      addEventListener("hashchange", () => show());
      return show();
    },
  };
})();
