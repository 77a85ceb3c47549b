// Finding your way: the route, what is done, where you are, and where to carry on.
(() => {
  const {make, words, results, lessons, routes} = rocpr, each = selector => document.querySelectorAll(selector);
  const here = lessons.find(lesson => lesson.name == document.body.dataset.page);
  const address = lesson => `${lesson.name}.html`, number = lesson => +lesson.name.slice(0, 2);
  const passes = lesson => lesson.exercises.filter(name => results.has("passed", name)).length;
  const isDone = lesson => results.has("done", lesson.name) ||
    lesson.exercises.length > 0 && passes(lesson) == lesson.exercises.length;
  const place = () => results.get("way", "place")?.split("#") ?? [];
  function setPlace(lesson, anchor = "") {
    localStorage.setItem("rocpr way place", `${lesson.name}#${anchor}`);
    localStorage.setItem("rocpr way when", Date.now());
  }

  const asked = new URLSearchParams(location.search).get("route");
  if (asked !== null) {
    results.set("way", "route", asked in routes ? asked : null);
    history.replaceState(null, "", location.pathname + location.hash);
  }
  const route = () => routes[results.get("way", "route")];
  const path = () => route() ? route().lessons.map(name => lessons.find(lesson => lesson.name == name)) : lessons.slice(1);
  const isAside = () => route() && here != lessons[0] && !path().includes(here);

  function carryOn() {
    const [name = "", anchor] = place(), last = lessons.find(lesson => lesson.name == name);
    if (last && !isDone(last)) return [last, `${address(last)}#${anchor}`];
    const waiting = path().filter(lesson => !isDone(lesson));
    const next = lessons.some(isDone) && (waiting.find(lesson => lesson.name > name) ?? waiting[0]);
    return next ? [next, address(next)] : [];
  }

  // Looking something up must not move the place. So a visit counts only if it goes on from there,
  // or the reader takes up a route, answers something or presses Next.
  const isReload = performance.getEntriesByType("navigation")[0]?.type == "reload";
  const jumped = !isReload && location.hash.length > 1 && location.hash != `#${place()[1]}`;
  let isReading = asked !== null || !jumped && (carryOn()[0] ?? here) == here;

  // The cell at the top of the window marks the reader's place, and the same place in a twin page.
  const lastAbove = selector => [...each(selector)].findLast(cell => cell.getBoundingClientRect().top < 90)?.id ?? "";
  rocpr.place = () => lastAbove("article > [id]:not([hidden]), tr[id]");
  const keepPlace = () => isReading && here?.exercises.length && setPlace(here, rocpr.place());
  let timer;
  addEventListener("worked", () => { isReading = true; keepPlace() });
  addEventListener("scroll", () => { clearTimeout(timer); timer = setTimeout(keepPlace, 300) });
  addEventListener("click", keepPlace, true);

  function showNext(box) {
    const next = (isAside() ? lessons : path()).find(other => other.name > here.name);
    const link = make("a", {href: next ? address(next) : "index.html", className: "primary", onclick() {
      results.set("done", here.name, "");
      isReading = false;
      if (next && here.exercises.length) setPlace(next);
    }}, next ? words("next", {title: next.title}) : words("finish"));
    const end = route() && !isAside() ? words("endOfRoute", {route: route().title}) : words("endOfCourse");
    box.replaceChildren(...next ? [] : [make("span", {}, end), " "], link);
    if (results.any()) {
      box.append(" ", make("button", {onclick: results.save}, words("save")), make("small", {}, words("whySave")));
    }
    if (route()) {
      const leave = make("button", {onclick: () => results.set("way", "route", null)}, words("leaveRoute"));
      const [lesson, href] = isAside() ? carryOn() : [];
      const back = lesson && lesson != here ? [make("a", {href}, words("carryOn", {title: lesson.title})), " "] : [];
      box.append(make("small", {}, words(isAside() ? "offRoute" : "onRoute", {route: route().title}), " ", ...back, leave));
    }
  }

  function showPrevious(link) {
    const before = (isAside() ? lessons : path()).findLast(other => other.name < here.name) ?? lessons[0];
    link.href = address(before);
    link.lastChild.textContent = ` ${before.title}`;
  }

  // The route's lessons as a row of steps. With no route, they are the whole course's.
  function showSteps(list) {
    list.replaceChildren(...path().map(lesson => make("li", {}, make("a", {
      href: address(lesson), className: isDone(lesson) ? "done" : "", title: lesson.title,
      ariaLabel: lesson.title + (isDone(lesson) ? ` ${words("done")}` : ""), ariaCurrent: lesson == here ? "step" : null,
    }, number(lesson)))));
    list.previousElementSibling.textContent = route()?.title ?? "";
    list.parentElement.hidden = false;
  }

  let shown;
  function show() {
    const [lesson, href] = carryOn();
    const state = JSON.stringify([href, route(), results.any(), lessons.map(x => [isDone(x), passes(x)])]);
    if (state == shown) return; // a link that is replaced under the pointer loses its click
    shown = state;
    for (const lesson of lessons) {
      const link = document.querySelector(`#menu [href="${address(lesson)}"]`), count = passes(lesson);
      link.querySelector("small")?.remove();
      const state = isDone(lesson) ? words("done") : count ? `${count}/${lesson.exercises.length}` : "";
      if (state) link.append(make("small", {}, ` ${state}`));
    }
    if (here) each(".onward").forEach(showNext);
    if (here) each("[rel=prev]").forEach(showPrevious);
    if (here?.exercises.length) each(".steps ol").forEach(showSteps);
    for (const box of each(".carry-on")) {
      const link = lesson && lesson != here && make("a", {href, className: "primary"}, words("carryOn", {title: lesson.title}));
      box.replaceChildren(...link ? [link] : []);
      if (path().every(isDone)) box.prepend(words(route() ? "finishedRoute" : "finishedCourse", {route: route()?.title}), " ");
    }
  }
  addEventListener("results", show);
  show();

  // The header's bar is full where the first reading ends, and the contents mark the section in view.
  const sections = [...each("#contents a")], header = document.querySelector("body > header");
  function showWhere() {
    const end = document.querySelector(".onward")?.getBoundingClientRect().bottom;
    if (end !== undefined) header.style.setProperty("--read", Math.min(1, scrollY / Math.max(1, scrollY + end - innerHeight)));
    const current = sections.length && lastAbove(sections.map(link => `[id="${decodeURIComponent(link.hash.slice(1))}"]`).join());
    for (const link of sections) link.ariaCurrent = decodeURIComponent(link.hash) == `#${current}` ? "location" : null;
  }
  addEventListener("scroll", showWhere, {passive: true});
  showWhere();

  const said = document.querySelector("#results-file [role=status]");
  document.querySelector("#results-file").hidden = false;
  document.querySelector("#save-results").onclick = results.save;
  document.querySelector("#load-results").onclick = () => make("input", {type: "file", async onchange() {
    try {
      results.load(await this.files[0].text());
      isReading &&= place()[0] == here?.name;
      said.textContent = words("loaded");
    } catch { said.textContent = words("notResults") }
  }}).click();

  for (const box of each("#fold-code")) {
    const fold = () => document.body.classList.toggle("no-code", box.checked);
    box.checked = results.has("way", "no code");
    box.onchange = () => { results.set("way", "no code", box.checked ? "" : null); fold() };
    box.parentElement.hidden = false;
    fold();
  }

  if (matchMedia("(max-width: 40em)").matches) for (const code of each("details.long")) code.open = false;

  // From disk, a browser would show a notebook's JSON, and not download it.
  const notebook = location.protocol == "file:" && document.querySelector(".editions [download]");
  if (notebook) notebook.replaceWith(words("notebookOnDisk", {name: notebook.getAttribute("href")}));
})();
