// What the book's other scripts share: their words, and the reader's results.
// Where storage is blocked, they get a store that lasts one page.
try { localStorage.setItem("rocpr", ""); localStorage.removeItem("rocpr") } catch {
  const items = Object.create({
    forgetful: true,
    getItem: name => items[name] ?? null,
    setItem: (name, value) => { items[name] = String(value) },
    removeItem: name => delete items[name],
  });
  Object.defineProperty(window, "localStorage", {value: items});
}

rocpr.results = (() => {
  const KINDS = ["passed", "tried", "code", "done"], key = (kind, name) => `rocpr ${kind} ${name}`;
  const get = (kind, name) => localStorage.getItem(key(kind, name));
  function set(kind, name, value) {
    if (value === null) localStorage.removeItem(key(kind, name));
    else localStorage.setItem(key(kind, name), value);
    dispatchEvent(new Event("results"));
  }
  const all = kind => Object.fromEntries(Object.keys(localStorage)
    .filter(name => name.startsWith(key(kind, ""))).map(name => [name.slice(key(kind, "").length), localStorage.getItem(name)]));
  addEventListener("storage", () => dispatchEvent(new Event("results")));

  return {
    get, set,
    has: (kind, name) => get(kind, name) !== null,
    code: name => get("code", name),
    keepCode: (name, text) => set("code", name, text),
    record(name, outcome) {
      if (outcome == "right" || outcome == "wrong") set(outcome == "right" ? "passed" : "tried", name, "");
    },
    asFile: () => JSON.stringify({rocpr_results: 1, ...Object.fromEntries(KINDS.map(k => [k, all(k)]))}, null, 1),
    // Adds to what is here, and replaces nothing.
    load(text) {
      const saved = JSON.parse(text);
      if (saved.rocpr_results !== 1) throw new Error();
      for (const kind of KINDS) {
        for (const [name, value] of Object.entries(saved[kind] ?? {})) if (get(kind, name) === null) set(kind, name, value);
      }
    },
  };
})();
