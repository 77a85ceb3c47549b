// Exercises in Python: an editor, and the package's own checker.
(() => {
  const {make, words, top, results} = rocpr;

  async function editor(parent, doc, changed, check) {
    const [{EditorView, keymap, lineNumbers}, commands, language, {python}, {classHighlighter}] =
      await Promise.all(["codemirror-view", "codemirror-commands", "codemirror-language", "codemirror-lang-python", "lezer-highlight"]
        .map(name => import(new URL(`${top}_static/editor/${name}.js`, location))));
    const view = new EditorView({parent, doc, extensions: [
      python(), language.indentUnit.of("    "), language.syntaxHighlighting(classHighlighter),
      lineNumbers(), commands.history(),
      keymap.of([
        ...["Mod-Enter", "Shift-Enter"].map(key => ({key, run: () => (check(), true)})),
        commands.indentWithTab, ...commands.defaultKeymap, ...commands.historyKeymap,
      ]),
      EditorView.contentAttributes.of({"aria-label": words("yourCode"), tabindex: 0}),
      EditorView.updateListener.of(update => update.docChanged && changed(update.state.doc.toString())),
    ]});
    return {view, indent: () => commands.indentMore(view), outdent: () => commands.indentLess(view), undo: () => commands.undo(view)};
  }

  function offer(task) {
    const {name, variable} = task.dataset, stub = task.querySelector("pre").textContent;
    const verdict = make("div", {className: "verdict", role: "status"}), tools = make("div", {className: "boxes"});
    const button = (word, onclick) => make("button", {type: "button", onclick}, words(word));
    let source = results.code(name) ?? stub, pending;

    async function check() {
      if (pending == source) return;
      if (pending) verdict.querySelector("button")?.click(); // Stop: the earlier answer may never end
      const asked = pending = source;
      const answer = await rocpr.python(verdict, "check", {exercise: name, variable, source}, {retry: check});
      if (pending == asked) pending = undefined;
      if (!answer || asked != source) return;
      verdict.dataset.outcome = answer.outcome;
      verdict.innerHTML = answer.html;
      results.record(name, answer.outcome);
    }

    function changed(text) {
      results.keepCode(name, (source = text) == stub ? null : text);
      if (verdict.dataset.outcome != "busy") verdict.replaceChildren();
    }

    async function open(event) {
      if (location.protocol == "file:") return verdict.replaceChildren(words("fromDisk"));
      const frame = make("div", {className: "editor"});
      tools.inert = true;
      const made = await editor(frame, source, changed, check).catch(() => {});
      tools.inert = false;
      // A browser never asks again for a module that failed, until the page is reloaded.
      if (!made) return verdict.replaceChildren(words("offline"), " ", button("retry", () => location.reload()));
      const {view, indent, outdent, undo} = made;
      task.querySelector(".highlight").replaceWith(frame);
      const restart = () => view.dispatch({changes: {from: 0, to: source.length, insert: stub}, userEvent: "restart"});
      const editing = (word, act) => button(word, () => { act(); view.focus() });
      tools.replaceChildren(button("check", check), editing("indent", indent), editing("outdent", outdent),
        editing("undo", undo), editing("startAgain", restart));
      tools.after(make("p", {className: "aside keys"}, words("keys")));
      if (event) view.focus();
    }

    tools.append(button("write", open));
    task.append(tools, verdict);
    if (source != stub) { task.querySelector("pre").textContent = source; open() }
  }

  document.querySelectorAll(".in-python").forEach(offer);
})();
