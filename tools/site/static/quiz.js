// The book's questions and by-hand exercises, and the count of a lesson's passes.
(() => {
  const {make, words, results} = rocpr;
  const tasks = [...document.querySelectorAll(".question, .by-hand, .in-python")];
  const passed = task => results.has("passed", task.dataset.name);

  function say(task, outcome, title, ...reasons) {
    const verdict = task.querySelector(".verdict");
    verdict.dataset.outcome = outcome;
    verdict.replaceChildren(make("b", {}, title), " ", ...reasons);
    results.record(task.dataset.name, outcome);
  }

  function showPasses() {
    for (const task of tasks) {
      task.classList.toggle("passed", passed(task));
      task.querySelector(".verdict").dataset.passed = words("passed");
    }
    const questions = tasks.filter(task => task.matches(".question"));
    const exercises = tasks.filter(task => !task.matches(".question"));
    tally.textContent = words("tally", {
      right: questions.filter(passed).length, questions: questions.length,
      solved: exercises.filter(passed).length, exercises: exercises.length,
    }) + ` ${words(localStorage.forgetful ? "noStorage" : "remembered")} `;
    forget.hidden = !tasks.some(passed);
  }

  function offerOptions(question) {
    for (const item of question.querySelectorAll("li")) {
      const button = make("button", {type: "button"}, item.querySelector(".option"));
      item.prepend(button);
      button.onclick = () => {
        const right = "right" in item.dataset;
        question.querySelectorAll("button").forEach(other => delete other.dataset.outcome);
        button.dataset.outcome = right ? "right" : "wrong";
        const reason = item.querySelector(".reason").cloneNode(true).childNodes;
        say(question, button.dataset.outcome, words(right ? "right" : "notThis"), ...reason);
      };
    }
  }

  // A number, a percentage, or a sum of them with + − × / and brackets. NaN for anything else.
  function read(text) {
    text = text.replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2").normalize("NFKC").replaceAll("。", ".");
    if (/[1-9],\d{3}\b/.test(text)) return NaN; // a thousand and more, or a decimal comma?
    const tokens = text.replaceAll(",", ".").replace(/[−–]/g, "-").match(/\d+\.?\d*|\.\d+|\S/g) ?? [];
    const take = signs => tokens.length > 0 && signs.includes(tokens[0]) && tokens.shift();
    function factor() {
      if (take("-")) return -factor();
      take("+");
      const inside = take("(") && [sum(), take(")")];
      const value = inside ? (inside[1] ? inside[0] : NaN) : Number(tokens.shift());
      return take("%") ? value / 100 : value;
    }
    function product() {
      let value = factor();
      for (let sign; sign = take("*×x/⁄÷");) value = "*×x".includes(sign) ? value * factor() : value / factor();
      return value;
    }
    function sum() {
      let value = product();
      for (let sign; sign = take("+-");) value += sign == "+" ? product() : -product();
      return value;
    }
    const value = sum();
    return tokens.length ? NaN : value;
  }

  function offerBoxes(form) {
    const exercise = JSON.parse(form.dataset.definition), boxes = [...form.querySelectorAll("input")];
    form.hidden = false;
    form.oninput = () => form.querySelector(".verdict").replaceChildren();
    form.onsubmit = event => {
      event.preventDefault();
      const unread = boxes.find(box => !Number.isFinite(read(box.value)));
      if (unread) {
        unread.focus();
        return say(form, "unread", words(unread.value.trim() ? "unread" : "empty", {text: unread.value}), words("whatToType"));
      }
      const diagnosis = rocprJudge(boxes.map(box => read(box.value)), exercise);
      if (!diagnosis) return say(form, "right", words("right"));
      if (diagnosis == exercise.tooRough) return say(form, "unread", words("notYet"), `${diagnosis} ${words("nearestPercent")}`);
      const advice = diagnosis == exercise.percentage ? ` ${words("addPercent")}` : "";
      const expected = make("details", {}, make("summary", {}, words("showExpected")), exercise.shown);
      say(form, "wrong", words("wrong"), diagnosis + advice, expected);
    };
  }

  if (!tasks.length) return;
  const tally = make("span"), forget = make("button", {}, words("forget"));
  forget.onclick = () => {
    for (const task of tasks) {
      task.querySelector(".verdict").replaceChildren();
      task.querySelectorAll("button").forEach(button => delete button.dataset.outcome);
      task.reset?.();
      for (const kind of ["passed", "tried"]) results.set(kind, task.dataset.name, null);
    }
    results.set("done", document.body.dataset.page, null);
  };
  document.querySelector("#passes").append(tally, forget);
  for (const task of tasks.filter(task => !task.matches(".in-python"))) {
    task.append(make("div", {className: "verdict", role: "status"}));
    (task.matches(".question") ? offerOptions : offerBoxes)(task);
  }
  addEventListener("results", showPasses);
  showPasses();
})();
