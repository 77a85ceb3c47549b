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
    const others = make("details", {className: "versions"}), stored = () => results.get("code", name) ?? stub;
    let source = stub, pending, view, listed, said;

    async function check() {
      if (pending == source) return;
      if (pending) verdict.querySelector("button")?.click(); // Stop: the earlier answer may never end
      const asked = pending = source;
      results.set("verdict", name, null);
      follow();
      const answering = rocpr.python(verdict, "check", {exercise: name, variable, source}, {retry: check});
      verdict.scrollIntoView({block: "nearest"});
      const answer = await answering;
      if (pending == asked) pending = undefined;
      if (!answer || asked != source) return;
      if (answer.outcome == "right") results.keepVersions(name, source);
      results.write("verdict", name, {source, ...answer}); // HTML, so it stays out of the file of results
      results.record(name, answer.outcome);
    }

    function changed(text) {
      if (verdict.dataset.outcome != "busy") verdict.replaceChildren();
      if ((source = text) != stored()) results.set("code", name, text == stub ? null : text);
    }

    function replace(text) {
      if (view) return view.dispatch({changes: {from: 0, to: view.state.doc.length, insert: text}, userEvent: "replace"});
      task.querySelector("pre").textContent = text;
      changed(text);
      if (!tools.inert) open();
    }

    // Shows what is stored, which another tab or a loaded file may have changed.
    function follow() {
      if (source != stored()) replace(stored());
      const last = results.read("verdict", name), html = last?.source == source ? last.html : "";
      if (html != said && (html || said)) { verdict.dataset.outcome = last?.outcome ?? ""; verdict.innerHTML = html }
      said = html;
      const versions = results.versions(name).filter(code => code != source);
      others.hidden = !versions.length;
      if (listed == (listed = JSON.stringify(versions))) return;
      const swap = code => () => { if (source != stub) results.keepVersions(name, source); replace(code) };
      others.replaceChildren(make("summary", {}, words("versions")),
        ...versions.flatMap(code => [make("pre", {}, code), button("useVersion", swap(code))]));
    }

    async function open(event) {
      if (location.protocol == "file:") return verdict.replaceChildren(words("fromDisk"));
      const frame = make("div", {className: "editor"});
      tools.inert = true;
      const made = await editor(frame, source, changed, check).catch(() => {});
      tools.inert = false;
      // A browser never asks again for a module that failed, until the page is reloaded.
      if (!made) return verdict.replaceChildren(words("offline"), " ", button("retry", () => location.reload()));
      const {indent, outdent, undo} = made;
      ({view} = made);
      if (view.state.doc.toString() != source) replace(source); // it changed while the editor loaded
      task.querySelector(".highlight").replaceWith(frame);
      const editing = (word, act) => button(word, () => { act(); view.focus() });
      tools.replaceChildren(Object.assign(button("check", check), {className: "primary"}), editing("indent", indent), editing("outdent", outdent),
        editing("undo", undo), editing("startAgain", () => replace(stub)));
      tools.after(make("p", {className: "aside keys"}, words("keys")));
      if (event) view.focus();
    }

    tools.append(button("write", open));
    task.append(tools, verdict, others);
    addEventListener("results", () => queueMicrotask(follow)); // an editor takes no change during another
    follow();
  }

  document.querySelectorAll(".in-python").forEach(offer);
})();
