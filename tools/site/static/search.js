// Ranks the entries of search-index.js. A term's definition comes before the sections that use it.
(() => {
  const {make, words} = rocpr;
  // Words that only make a question of it.
  const FILLER = new Set(`a about an and are be between by can could difference do does for from how i if in is it me mean my
    of on or s should t the to use versus vs we what when where which who why with you your`.split(/\s+/));
  const ASKING = /为什么|是什么意思|什么是|是什么|有什么|什么|区别|不同|怎么[样办看]?|怎样|如何|哪个|应该|[的了吗呢和与是我会该]/g;
  const stem = word => word.length < 4 ? word : word.replace(/(?<=\w{3})(ing|ed|ion|es|e|(?<!s)s|ly)$/, "");
  // Chinese has no spaces, so it is indexed by every two characters in a row.
  const pairs = run => run.length < 2 ? [run] : [...run].slice(1).map((next, i) => run[i] + next);
  const runs = text => text.normalize("NFKC").toLowerCase().replace(/cut-?off/g, "threshold")
    .replaceAll("unbalanc", "imbalanc").replace(ASKING, " ").match(/\p{Script=Han}+|[\p{Script=Latin}\d]+/gu) ?? [];
  const tokenize = text => runs(text).flatMap(run => /\p{Script=Han}/u.test(run) ? pairs(run) : FILLER.has(run) ? [] : stem(run));
  const index = new MiniSearch({fields: ["title", "names", "text", "place"], tokenize});
  index.addAll(rocprEntries.map((entry, id) => ({...entry, id})));

  const query = (new URLSearchParams(location.search).get("q") ?? "").trim(), asked = new Set(tokenize(query));
  // The longest of a term's names that the question holds.
  const nameIn = ({title, names}) => (names === undefined ? [] : `${title}, ${names}`.split(/[,()，（）、]/)).map(tokenize)
    .filter(name => name.every(token => asked.has(token))).sort((a, b) => b.length - a.length)[0] ?? [];
  const held = rocprEntries.map(nameIn), isAllTerms = new Set(held.flat()).size == asked.size;
  const boostDocument = id => {
    const share = held[id].length / asked.size;
    return rocprEntries[id].minor ? 0.2 : 1 + (share == 1 ? 1000 : isAllTerms ? 100 : 4) * share ** 2;
  };
  const options = {prefix: term => term.length > 3, boost: {title: 3, names: 3, place: 0.7}, boostDocument};
  const exact = index.search(query, options);
  const found = exact.length ? exact : index.search(query, {...options, fuzzy: 0.25});

  for (const box of document.querySelectorAll("[name=q]")) box.value = query;
  if (query) document.querySelector("#found").textContent = found.length ? "" : words("notFound");
  const places = new Set(), isNew = ({id}) => !places.has(rocprEntries[id].at) && places.add(rocprEntries[id].at);
  for (const {id, terms} of found.filter(isNew).slice(0, 12)) {
    const {title, names, text, place, at} = rocprEntries[id];
    const before = text.slice(0, Math.max(0, text.toLowerCase().indexOf(terms[0]) - 70));
    const start = before.search(/[\w-]*$/); // not in the middle of a word
    const excerpt = (start ? "…" : "") + text.slice(start, start + 220) + (text.length > start + 220 ? "…" : "");
    const item = make("li");
    item.append(make("a", {href: at, textContent: title}), make("small", {textContent: place == title ? "" : ` ${place}`}),
      make("p", {textContent: names ? `${text} (${names})` : excerpt}));
    document.querySelector("#results").append(item);
  }
})();
