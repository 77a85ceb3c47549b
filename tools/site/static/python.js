// Fetches Python when it is first needed, and runs the tasks of browser/tasks.py one at a time.
rocpr.python = (() => {
  const {make, words, top} = rocpr, {parts, lock} = rocprRuntime;
  const CORE = Object.keys(parts).filter(name => name != "readers");
  const downloads = new Map(), arrived = {};
  let worker, interrupt, line = Promise.resolve();

  async function download(name) {
    arrived[name] = 0;
    const response = await fetch(`${top}_static/python/${parts[name].file}`, {cache: "force-cache"});
    if (!response.ok) throw {outdated: response.status == 404}; // a new build has other names
    const counter = new TransformStream({
      transform(chunk, next) { arrived[name] += chunk.length; next.enqueue(chunk) },
    });
    return new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")))
      .arrayBuffer();
  }

  function part(name) {
    if (!downloads.has(name)) {
      downloads.set(name, download(name).catch(({outdated}) => { downloads.delete(name); throw {outdated, offline: !outdated} }));
    }
    return downloads.get(name);
  }

  const send = message => new Promise((resolve, reject) => {
    interrupt = reject;
    worker.onmessage = ({data}) => data.crash ? reject(data) : resolve(data);
    worker.onerror = () => reject({offline: true});
    worker.postMessage(message);
  });

  // A task that waits offers Stop too, since the one before it may never end.
  function busy(status, word) {
    const stop = make("button", {type: "button", onclick: () => interrupt({stopped: true})}, words("stop"));
    status.dataset.outcome = "busy";
    status.replaceChildren(words(word), ...worker ? [" ", stop] : []);
  }

  async function run(task, values, file, status) {
    const names = file ? [...CORE, "readers"] : CORE, bar = make("progress");
    const total = count => names.reduce((sum, name) => sum + count(name), 0);
    bar.max = total(name => parts[name].bytes);
    const label = words("fetching", {size: Math.round(bar.max / 1e6)});
    if (total(name => arrived[name] ?? 0) < bar.max) status.replaceChildren(make("label", {}, label, " ", bar));
    const timer = setInterval(() => { bar.value = total(name => arrived[name] ?? 0) }, 100);
    const fetched = await Promise.all(names.map(part)).finally(() => clearInterval(timer));
    const {readers, ...core} = Object.fromEntries(names.map((name, i) => [name, fetched[i]]));
    if (!worker) {
      busy(status, "starting");
      worker = new Worker(`${top}_static/worker.js`, {type: "module"});
      await send({setup: {parts: core, lock, language: document.documentElement.lang}});
    }
    busy(status, "running");
    return send({task, values, file, readers});
  }

  // The task's answer, or undefined once `status` says why there is none.
  return (status, task, values, {file, retry} = {}) => {
    busy(status, location.protocol == "file:" ? "fromDisk" : "waiting");
    if (location.protocol == "file:") return Promise.resolve();
    return line = line.then(() => run(task, values, file, status)).then(answer => {
      status.dataset.outcome = answer.refusal ? "wrong" : "";
      status.innerHTML = answer.refusal ?? "";
      return answer.refusal ? undefined : answer;
    }, ({stopped, outdated, offline, crash, message}) => {
      worker?.terminate();
      worker = undefined;
      status.dataset.outcome = "unread";
      status.replaceChildren(words(stopped ? "stopped" : outdated ? "outdated" : offline ? "offline" : "crashed", {error: crash ?? message}));
      if (outdated) status.append(" ", rocpr.reloadButton());
      if (offline) status.append(" ", make("button", {type: "button", onclick: retry}, words("retry")));
    });
  };
})();
