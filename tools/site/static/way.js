// Finding your way: the route, what is done, where to carry on, and results in a file.
(() => {
  const {make, words, results, lessons, routes} = rocpr, each = selector => document.querySelectorAll(selector);
  const here = lessons.find(lesson => lesson.name == document.body.dataset.page);
  const address = lesson => `${lesson.name}.html`;
  const passes = lesson => lesson.exercises.filter(name => results.has("passed", name)).length;
  const isDone = lesson => results.has("done", lesson.name) ||
    lesson.exercises.length > 0 && passes(lesson) == lesson.exercises.length;

  const asked = new URLSearchParams(location.search).get("route");
  if (asked !== null) {
    results.set("way", "route", asked in routes ? asked : null);
    history.replaceState(null, "", location.pathname + location.hash);
  }
  const route = () => routes[results.get("way", "route")];
  const path = () => route() ? route().lessons.map(name => lessons.find(lesson => lesson.name == name)) : lessons.slice(1);
  const after = lesson => path().find(other => other.name > lesson.name);

  function showNext(box) {
    const next = after(here), link = make("a", {onclick: () => results.set("done", here.name, "")});
    link.href = next ? address(next) : "index.html";
    link.append(next ? words("next", {title: next.title}) : words("finish"));
    const end = route() ? words("endOfRoute", {route: route().title}) : words("endOfCourse");
    box.replaceChildren(...next ? [] : [make("span", {}, end), " "], link);
    if (route()) {
      const leave = make("button", {onclick: () => results.set("way", "route", null)}, words("leaveRoute"));
      box.append(make("small", {}, words("onRoute", {route: route().title}), " ", leave));
    }
  }

  function showPrevious(link) {
    const before = path().findLast(other => other.name < here.name) ?? lessons[0];
    link.href = address(before);
    link.lastChild.textContent = ` ${before.title}`;
  }

  function carryOn() {
    const [name, anchor] = results.get("way", "place")?.split("#") ?? [];
    const last = lessons.find(lesson => lesson.name == name);
    if (last && !isDone(last)) return [last, `${address(last)}#${anchor}`];
    const waiting = path().filter(lesson => !isDone(lesson));
    const next = lessons.some(isDone) && (waiting.find(lesson => lesson.name > name) ?? waiting[0]);
    return next ? [next, address(next)] : [];
  }

  function show() {
    for (const lesson of lessons) {
      const link = document.querySelector(`#menu [href="${address(lesson)}"]`), count = passes(lesson);
      link.querySelector("small")?.remove();
      const state = isDone(lesson) ? words("done") : count ? `${count}/${lesson.exercises.length}` : "";
      if (state) link.append(make("small", {}, ` ${state}`));
    }
    if (here) each(".onward").forEach(showNext);
    if (here) each("[rel=prev]").forEach(showPrevious);
    const [lesson, href] = carryOn();
    for (const place of each(".carry-on")) {
      const shown = lesson && lesson != here;
      place.replaceChildren(...shown ? [make("a", {href}, words("carryOn", {title: lesson.title}))] : []);
      if (path().every(isDone)) place.prepend(words(route() ? "finishedRoute" : "finishedCourse", {route: route()?.title}), " ");
    }
  }
  addEventListener("results", show);
  addEventListener("pageshow", show);
  show();

  // The cell at the top of the window marks the reader's place, and the same place in a twin page.
  rocpr.place = () => [...each("article > [id]:not([hidden]), tr[id]")].findLast(cell => cell.getBoundingClientRect().top < 80)?.id ?? "";
  const keepPlace = () => localStorage.setItem("rocpr way place", `${here.name}#${rocpr.place()}`);
  if (here?.exercises.length) {
    let timer;
    addEventListener("scroll", () => { clearTimeout(timer); timer = setTimeout(keepPlace, 300) });
    addEventListener("pagehide", keepPlace);
  }

  const said = document.querySelector("#results-file [role=status]");
  document.querySelector("#results-file").hidden = false;
  if (results.has("way", "loaded")) {
    results.set("way", "loaded", null);
    said.textContent = words("loaded");
    if (document.querySelector("[popovertarget]").offsetParent) document.querySelector("#menu").showPopover();
    said.scrollIntoView({block: "nearest"});
  }
  document.querySelector("#save-results").onclick = () =>
    make("a", {download: "rocpr-results.json", href: URL.createObjectURL(new Blob([results.asFile()]))}).click();
  document.querySelector("#load-results").onclick = () => make("input", {type: "file", async onchange() {
    try {
      results.load(await this.files[0].text());
      said.textContent = words("loaded");
      if (!here || localStorage.forgetful) return;
      results.set("way", "loaded", "");
      location.reload(); // its editors and verdicts start from what is stored
    } catch { said.textContent = words("notResults") }
  }}).click();

  for (const box of each("#fold-code")) {
    const fold = () => document.body.classList.toggle("no-code", box.checked);
    box.checked = results.has("way", "no code");
    box.onchange = () => { results.set("way", "no code", box.checked ? "" : null); fold() };
    box.parentElement.hidden = false;
    fold();
  }

  // From disk, a browser would show a notebook's JSON, and not download it.
  const notebook = location.protocol == "file:" && document.querySelector(".editions [download]");
  if (notebook) notebook.replaceWith(words("notebookOnDisk", {name: notebook.getAttribute("href")}));
})();
