// The book's questions and by-hand exercises, and the count of a lesson's passes.
(() => {
  const {make, words, results} = rocpr;
  const tasks = [...document.querySelectorAll(".question, .by-hand, .in-python")];
  const passed = task => results.has("passed", task.dataset.name);

  function say(task, outcome, title, ...reasons) {
    const verdict = task.querySelector(".verdict");
    verdict.dataset.outcome = outcome;
    verdict.replaceChildren(make("b", {}, title), " ", ...reasons);
    return outcome;
  }

  // `show` gives the verdict for an answer. The answer is stored, so that a reload shows it again.
  function remembered(task, show) {
    const {name} = task.dataset;
    let current = null;
    function follow() {
      if (current != results.get("typed", name)) { current = results.get("typed", name); show(results.read("typed", name)) }
    }
    addEventListener("results", follow);
    follow();
    return answer => {
      current = JSON.stringify(answer);
      results.set("typed", name, current);
      results.record(name, show(answer));
    };
  }

  function showPasses() {
    for (const task of tasks) {
      task.classList.toggle("passed", passed(task));
      task.querySelector(".verdict").dataset.passed = words(task.matches(".question") ? "passed" : "passedBefore");
    }
    const questions = tasks.filter(task => task.matches(".question"));
    const exercises = tasks.filter(task => !task.matches(".question"));
    tally.textContent = words("tally", {
      right: questions.filter(passed).length, questions: questions.length,
      solved: exercises.filter(passed).length, exercises: exercises.length,
    }) + ` ${words(localStorage.forgetful ? "noStorage" : "remembered")} `;
    forget.hidden = !tasks.some(passed);
    undo.hidden = !results.has("forgotten", page);
  }

  function offerOptions(question) {
    const items = [...question.querySelectorAll("li")];
    const buttons = items.map((item, i) => make("button", {type: "button", onclick: () => choose(i)}, item.querySelector(".option")));
    items.forEach((item, i) => item.prepend(buttons[i]));
    const choose = remembered(question, i => {
      buttons.forEach(button => delete button.dataset.outcome);
      if (!items[i]) return question.querySelector(".verdict").replaceChildren();
      const right = "right" in items[i].dataset, reason = items[i].querySelector(".reason").cloneNode(true).childNodes;
      return buttons[i].dataset.outcome = say(question, right ? "right" : "wrong", words(right ? "right" : "notThis"), ...reason);
    });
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
    const firstUnread = () => boxes.find(box => !Number.isFinite(read(box.value)));
    form.hidden = false;
    const answer = remembered(form, kept => {
      boxes.forEach((box, i) => { if (box.value != (kept?.texts?.[i] ?? "")) box.value = kept?.texts?.[i] ?? "" });
      return kept?.isChecked ? judge() : form.querySelector(".verdict").replaceChildren();
    });
    form.oninput = () => answer({texts: boxes.map(box => box.value)});
    form.onsubmit = event => {
      event.preventDefault();
      answer({texts: boxes.map(box => box.value), isChecked: true});
      firstUnread()?.focus();
    };

    function judge() {
      const unread = firstUnread();
      if (unread) {
        return say(form, "unread", words(unread.value.trim() ? "unread" : "empty", {text: unread.value}), words("whatToType"));
      }
      const diagnosis = rocprJudge(boxes.map(box => read(box.value)), exercise);
      if (!diagnosis) return say(form, "right", words("right"));
      if (diagnosis == exercise.tooRough) return say(form, "unread", words("notYet"), `${diagnosis} ${words("nearestPercent")}`);
      const advice = diagnosis == exercise.percentage ? ` ${words("addPercent")}` : "";
      const expected = make("details", {}, make("summary", {}, words("showExpected")), exercise.shown);
      return say(form, "wrong", words("wrong"), diagnosis + advice, expected);
    }
  }

  if (!tasks.length) return;
  const page = document.body.dataset.page, tally = make("span");
  const forget = make("button", {}, words("forget")), undo = make("button", {}, words("undoForget"));
  forget.onclick = () => {
    const keys = tasks.flatMap(task => ["passed", "tried", "typed", "verdict"].map(kind => [kind, task.dataset.name]));
    const held = [...keys, ["done", page]].filter(key => results.has(...key)).map(key => [...key, results.get(...key)]);
    results.write("forgotten", page, [...held, ...results.read("forgotten", page) ?? []]);
    for (const [kind, name] of held) results.set(kind, name, null);
    undo.focus();
  };
  undo.onclick = () => {
    for (const [kind, name, value] of results.read("forgotten", page)) if (!results.has(kind, name)) results.set(kind, name, value);
    results.set("forgotten", page, null);
    forget.focus();
  };
  document.querySelector("#passes").append(tally, forget, " ", undo);
  for (const task of tasks.filter(task => !task.matches(".in-python"))) {
    task.append(make("div", {className: "verdict", role: "status"}));
    (task.matches(".question") ? offerOptions : offerBoxes)(task);
  }
  addEventListener("results", showPasses);
  showPasses();
})();
