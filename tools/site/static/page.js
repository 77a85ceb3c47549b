// What the book's other scripts share: the reader's results, and the file that holds them.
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
  // "versions" is an exercise's other code, and "typed" is what was put in boxes or chosen.
  const KINDS = ["passed", "tried", "code", "done", "versions", "typed"], WAY = ["route", "place", "when"];
  const key = (kind, name) => `rocpr ${kind} ${name}`, announce = () => dispatchEvent(new Event("results"));
  const get = (kind, name) => localStorage.getItem(key(kind, name)), has = (kind, name) => get(kind, name) !== null;
  function set(kind, name, value) {
    if (value === null) localStorage.removeItem(key(kind, name));
    else localStorage.setItem(key(kind, name), value);
    announce();
  }
  const parse = text => { try { return JSON.parse(text) } catch { return null } };
  const all = kind => Object.fromEntries(Object.keys(localStorage)
    .filter(name => name.startsWith(key(kind, ""))).map(name => [name.slice(key(kind, "").length), localStorage.getItem(name)]));
  // Another tab may have written, even while this one was asleep.
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, announce);

  const codeIn = text => [parse(text)].flat().filter(code => typeof code == "string");
  const versions = name => codeIn(get("versions", name));
  const keepVersions = (name, ...more) => set("versions", name, JSON.stringify([...new Set([...versions(name), ...more])]));

  // Both sides' code is kept. The editor gets the side that passed, or else stays as it is.
  function mergeCode(name, theirs, theyPassed) {
    const ours = get("code", name);
    if (ours === null || ours == theirs) return set("code", name, theirs);
    const theirsLeads = theyPassed && !has("passed", name);
    keepVersions(name, theirsLeads ? ours : theirs);
    if (theirsLeads) set("code", name, theirs);
  }

  return {
    get, set, has, versions, keepVersions,
    read: (kind, name) => parse(get(kind, name)),
    write: (kind, name, value) => set(kind, name, value === null ? null : JSON.stringify(value)),
    any: () => KINDS.some(kind => Object.keys(all(kind)).length),
    record(name, outcome) {
      if (outcome != "right" && outcome != "wrong") return;
      if (!has("way", "asked to keep")) navigator.storage?.persist?.(); // once, since Firefox asks the reader
      set("way", "asked to keep", "");
      set(outcome == "right" ? "passed" : "tried", name, "");
      dispatchEvent(new Event("worked"));
    },
    save() {
      const way = Object.fromEntries(WAY.map(name => [name, get("way", name)]));
      const text = JSON.stringify({rocpr_results: 1, ...Object.fromEntries(KINDS.map(k => [k, all(k)])), way}, null, 1);
      rocpr.make("a", {download: "rocpr-results.json", href: URL.createObjectURL(new Blob([text]))}).click();
    },
    // Adds to what is here. The route and the place are those that were used last.
    load(text) {
      const saved = JSON.parse(text), entries = kind => Object.entries(saved[kind] ?? {});
      if (saved.rocpr_results !== 1) throw new Error();
      for (const [name, code] of entries("code")) mergeCode(name, code, name in (saved.passed ?? {}));
      for (const [name, list] of entries("versions")) keepVersions(name, ...codeIn(list));
      for (const kind of KINDS) for (const [name, value] of entries(kind)) if (!has(kind, name)) set(kind, name, value);
      const isNewer = +saved.way?.when > +get("way", "when");
      for (const name of WAY) if (saved.way?.[name] && (isNewer || !has("way", name))) set("way", name, saved.way[name]);
    },
  };
})();
