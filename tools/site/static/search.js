// Ranks the entries of search-index.js. A term's definition comes before the sections that use it.
(() => {
  const {make, words} = rocpr;
  const fold = text => text.normalize("NFKC").toLowerCase();
  // Chinese has no spaces, so it is indexed by every two characters in a row.
  const pairs = run => run.length < 2 ? [run] : [...run].slice(1).map((next, i) => run[i] + next);
  const tokenize = text => (fold(text).match(/\p{Script=Han}+|[\p{Script=Latin}\d]+/gu) ?? [])
    .flatMap(run => /\p{Script=Han}/u.test(run) ? pairs(run) : run);
  const index = new MiniSearch({fields: ["title", "names", "text"], tokenize});
  index.addAll(rocprEntries.map((entry, id) => ({...entry, id})));

  const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
  const squeezed = text => tokenize(text).join(" ");
  const isNamed = ({title, names}) => names !== undefined &&
    `${title}, ${names}`.split(/[,()，（）、]/).concat(title).some(name => squeezed(name) == squeezed(query));
  const options = {
    combineWith: "AND", prefix: true, boost: {title: 4, names: 4},
    boostDocument: id => isNamed(rocprEntries[id]) ? 1000 : rocprEntries[id].minor ? 0.2 : 1,
  };
  const exact = index.search(query, options);
  const found = exact.length ? exact : index.search(query, {...options, fuzzy: 0.25});

  for (const box of document.querySelectorAll("[name=q]")) box.value = query;
  if (query) document.querySelector("#found").textContent = found.length ? "" : words("notFound");
  for (const {id, terms} of found.slice(0, 25)) {
    const {title, names, text, place, at} = rocprEntries[id];
    const start = Math.max(0, text.toLowerCase().indexOf(terms[0]) - 70);
    const excerpt = (start ? "…" : "") + text.slice(start, start + 220) + (text.length > start + 220 ? "…" : "");
    const item = make("li");
    item.append(make("a", {href: at, textContent: title}), make("small", {textContent: ` ${place}`}),
      make("p", {textContent: names ? `${text} (${names})` : excerpt}));
    document.querySelector("#results").append(item);
  }
})();
