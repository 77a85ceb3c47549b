// Plays back an explorer's recorded states. No metric is worked out here, and nothing is drawn
// that Python did not draw: see capture/recording.py for the format.
(() => {
  const scenes = new Map(), arrivals = new Map();
  window.rocprScene = ([name, scene]) => arrivals.get(name)(scene);

  function withStates(scene) {
    for (const column of [...scene.artists, ...scene.numbers]) {
      let at = 0;
      column.states = Uint32Array.from(column.steps, step => (at += step));
    }
    return scene;
  }

  function load(root, name) {
    if (!scenes.has(name)) {
      const arrival = new Promise((resolve, reject) => {
        arrivals.set(name, resolve);
        const script = document.createElement("script");
        script.src = `${root}figures/${name}.js`;
        script.onerror = () => { scenes.delete(name); reject() };
        document.head.append(script);
      });
      scenes.set(name, arrival.then(withStates));
    }
    return scenes.get(name);
  }

  // A finger cannot pick one stop out of many.
  rocpr.addSteppers = slider => {
    for (const [text, step, name] of [["−", -1, "stepLeft"], ["+", 1, "stepRight"]]) {
      const onclick = () => { slider.stepUp(step); slider.dispatchEvent(new Event("input", {bubbles: true})) };
      slider.parentElement.append(rocpr.make("button", {type: "button", tabIndex: -1, ariaLabel: rocpr.words(name), onclick}, text));
    }
  };

  function bringToLife(figure) {
    const {root, name} = figure.dataset;
    const menu = figure.querySelector("select"), sliders = [...figure.querySelectorAll("input")];
    const drawing = figure.querySelector(".drawing"), numbers = figure.querySelector(".numbers");
    const chosen = () => `${name}-${menu?.selectedIndex ?? 0}`;
    let scene, drawn = chosen(), layers, painted;

    function begin(next) {
      if (drawn != chosen()) drawing.innerHTML = next.drawing.replaceAll("{to-root}", root);
      [scene, drawn, painted] = [next, chosen(), []];
      sliders.forEach((slider, i) => {
        const share = slider.value / slider.max;
        slider.max = scene.stops[i] - 1;
        slider.value = Math.round(share * slider.max);
      });
      const moving = drawing.querySelector(".moving");
      moving.innerHTML = "<g></g>".repeat(scene.artists.length);
      layers = moving.children;
    }

    function paint() {
      const state = sliders.reduce((at, slider, i) => at * scene.stops[i] + +slider.value, 0);
      const svg = mark => scene.templates[mark[0]].replace(/\$(\d)/g, (_, n) => mark[n]);
      scene.artists.forEach(({values, states}, i) => {
        if (painted[i] == states[state]) return;
        painted[i] = states[state];
        layers[i].innerHTML = values[painted[i]].map(svg).join("");
      });
      numbers.replaceChildren(...scene.numbers.map(({name, values, states}) => {
        const number = document.createElement("div"), value = document.createElement("b");
        value.textContent = values[states[state]];
        number.append(`${name} `, value);
        return number;
      }));
      for (const slider of sliders) {
        const stop = slider.dataset.stops?.split("|")[slider.value];
        slider.nextElementSibling.textContent = stop ?? "";
        slider.setAttribute("aria-valuetext", stop ?? numbers.firstChild.textContent);
      }
      figure.dataset.showing = `${drawn} ${state}`;
    }

    async function follow() {
      if (!scene || drawn != chosen()) {
        const wanted = chosen();
        try {
          const next = await load(root, wanted);
          if (wanted != chosen()) return;
          if (next != scene) begin(next);
        } catch {
          numbers.replaceChildren(rocpr.words("noPicture"), " ", rocpr.reloadButton());
          return;
        }
      }
      paint();
    }

    sliders.forEach(rocpr.addSteppers);
    figure.querySelector(".knobs").hidden = false;
    figure.addEventListener("input", follow);
    const watcher = new IntersectionObserver(changes => {
      if (changes.some(change => change.isIntersecting)) { watcher.disconnect(); follow() }
    }, {rootMargin: "300px"});
    watcher.observe(figure);
  }

  document.querySelectorAll(".explorer").forEach(bringToLife);
})();
