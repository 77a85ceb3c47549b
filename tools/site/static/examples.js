// Worked examples with the reader's inputs, and lesson 5's typed sequence.
(() => {
  const {make, words, results} = rocpr;

  // The reader's results go inside the form. The lesson's words and figures keep the original inputs.
  function offerInputs(form) {
    const example = JSON.parse(form.dataset.example), name = form.parentElement.id;
    const status = form.querySelector(".verdict"), yours = form.querySelector(".yours");
    const boxes = [...form.querySelectorAll("[name]")], typed = () => Object.fromEntries(new FormData(form));
    const noteOf = box => box.parentElement.querySelector(".reading");

    function clear(isChanged) {
      yours.hidden = true;
      for (const box of boxes) { noteOf(box).replaceChildren(); box.ariaInvalid = null }
      for (const id of form.dataset.cells.split(" ")) {
        document.getElementById(id).dataset.note = isChanged ? words("ofOriginal") : "";
      }
      if (status.dataset.outcome == "busy") return;
      status.dataset.outcome = "";
      status.replaceChildren(isChanged ? words("changed") : "");
      status.normalize();
    }

    function showReading(box, value) {
      const items = [value].flat(), count = Array.isArray(value) ? words("readItems", {count: items.length}) : words("readAs");
      if (!Array.isArray(value) && `${value}` == box.value.trim()) return;
      noteOf(box).replaceChildren(count, ...items.flatMap(item => [" ", make("span", {}, [item].flat().join(", "))]));
    }

    form.oninput = () => { results.write("typed", name, typed()); clear(true) };
    form.onreset = () => { results.set("typed", name, null); clear(false) };
    form.onsubmit = async event => {
      event.preventDefault();
      const asked = typed();
      const answer = await rocpr.python(status, "rework", {...example, typed: asked}, {retry: () => form.requestSubmit()});
      if (!answer || JSON.stringify(asked) != JSON.stringify(typed())) return;
      for (const [name, value] of Object.entries(answer.read)) showReading(form.elements[name], value);
      if (answer.fault) {
        const named = answer.boxes.map(name => form.elements[name]), box = named.find(box => box.value != box.defaultValue) ?? named[0];
        status.dataset.outcome = "wrong";
        status.textContent = box ? words("mendBox", {label: example.labels[box.name]}) : answer.fault;
        if (!box) return;
        box.ariaInvalid = true;
        noteOf(box).append(make("b", {}, answer.fault));
        return box.focus();
      }
      status.textContent = words("reworked");
      yours.firstElementChild.innerHTML = answer.html;
      yours.hidden = false;
      status.scrollIntoView({block: "nearest"});
    };

    function restore() {
      const kept = results.read("typed", name), differ = boxes.filter(box => typeof kept?.[box.name] == "string" && kept[box.name] != box.value);
      for (const box of differ) box.value = kept[box.name];
      if (differ.length) clear(true);
    }
    addEventListener("results", restore);
    restore();
    form.previousElementSibling.hidden = true;
    form.hidden = false;
  }

  function offerSequence(form) {
    const status = form.querySelector(".verdict"), slider = form.querySelector("[type=range]");
    const place = form.querySelector(".own-picture"), name = form.parentElement.id;
    form.letters.value = results.get("typed", name) ?? "";
    form.letters.oninput = () => {
      results.set("typed", name, form.letters.value || null);
      place.innerHTML = "";
      slider.parentElement.hidden = true;
    };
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
