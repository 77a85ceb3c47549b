// Python, away from the page, so that nothing it does can freeze it.
let python, serve, hasReaders;

async function start({parts, lock, language}) {
  const address = (name, type) => URL.createObjectURL(new Blob([parts[name]], {type}));
  const [{loadPyodide}, asm] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(name => import(address(name, "text/javascript"))));
  // Pyodide asks for its files by name. They are here already, and nothing else may be fetched.
  self.fetch = async url =>
    new Response(parts[String(url).split("/").pop()], {headers: {"Content-Type": "application/wasm"}});
  python = await loadPyodide({
    indexURL: new URL(".", location).href, createPyodideModule: asm.default, lockFileContents: lock,
  });
  python.setStdin({error: true});
  for (const name of ["numpy", "course", language]) if (parts[name]) python.unpackArchive(parts[name], "zip");
  python.pyimport("rocpr.language").use(language);
  serve = python.pyimport("tools.site.browser.tasks").serve;
}

onmessage = async ({data: {setup, readers, file, task, values}}) => {
  try {
    if (setup) return postMessage(await start(setup) ?? {});
    if (readers && !hasReaders) python.unpackArchive(readers, "zip"), hasReaders = true;
    if (file && !python.FS.analyzePath(values.path).exists) {
      python.FS.mkdirTree(values.path.replace(/\/[^/]*$/, ""));
      python.FS.writeFile(values.path, new Uint8Array(await file.arrayBuffer()));
    }
    postMessage(JSON.parse(serve(task, JSON.stringify(values))));
  } catch (error) {
    postMessage({crash: String(error.message ?? error).trim().split("\n").pop()});
  }
};
