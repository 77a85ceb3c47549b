// Worked examples with the reader's inputs, and lesson 5's typed sequence.
(() => {
  const {make, words} = rocpr;

  function offerInputs(form) {
    const {originals, cells, figures, curves, pr} = JSON.parse(form.dataset.example);
    const status = form.querySelector(".verdict"), places = id => document.getElementById(id);
    const outputs = Object.keys(cells).map(id => [id, places(id).querySelector(".outputs")]);
    const stored = new Map(outputs.map(([id, place]) => [id, place.innerHTML]));
    const picture = make("div", {className: "own-picture"}), typed = () => Object.fromEntries(new FormData(form));
    form.after(picture);

    // Either everything is of the original inputs, or nothing is.
    function show(answer) {
      for (const [id, place] of outputs) place.innerHTML = answer ? answer.results?.[id] ?? "" : stored.get(id);
      for (const id of figures) places(id).hidden = Boolean(answer);
      picture.innerHTML = answer?.picture ?? "";
    }

    form.oninput = () => { show({}); if (status.dataset.outcome != "busy") status.replaceChildren(words("changed")) };
    form.onreset = () => { show(); status.replaceChildren() };
    form.onsubmit = async event => {
      event.preventDefault();
      const values = {originals, typed: typed(), cells, curves, pr};
      const answer = await rocpr.python(status, "rework", values, {retry: () => form.requestSubmit()});
      if (!answer || JSON.stringify(values.typed) != JSON.stringify(typed())) return;
      show(answer);
      status.replaceChildren(words(figures.length ? "reworkedWithoutFigures" : "reworked"), " ",
        make("a", {href: `#${outputs.find(([, place]) => place.innerHTML)[0]}`}, words("goToResults")));
    };
    form.previousElementSibling.hidden = true;
    form.hidden = false;
  }

  function offerSequence(form) {
    const status = form.querySelector(".verdict"), slider = form.querySelector("[type=range]");
    const place = form.querySelector(".own-picture"), clear = () => { place.innerHTML = ""; slider.parentElement.hidden = true };
    form.letters.oninput = clear;
    form.onsubmit = async event => {
      event.preventDefault();
      const letters = form.letters.value;
      const answer = await rocpr.python(status, "step_through", {letters}, {retry: () => form.requestSubmit()});
      if (!answer || letters != form.letters.value) return;
      slider.max = answer.steps.length - 1;
      slider.parentElement.hidden = false;
      (slider.oninput = () => { place.innerHTML = answer.steps[slider.value] })();
    };
    rocpr.addSteppers(slider);
    form.hidden = false;
  }

  document.querySelectorAll("form.inputs").forEach(offerInputs);
  document.querySelectorAll("form.sequence").forEach(offerSequence);
})();
