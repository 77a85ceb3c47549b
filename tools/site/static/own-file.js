// Lesson 9: the reader's file goes to the worker, and nowhere else.
(() => {
  const {make, words} = rocpr, form = document.querySelector("form.own-file");
  const part = name => form.querySelector(`[data-part=${name}]`), field = name => form.elements[name];
  const [reading, reporting] = form.querySelectorAll(".verdict");
  let file, path, files = 0, turn = 0, columns = new Map(), pastedLines = new Set();

  const options = () => Object.fromEntries([...part("options").querySelectorAll("[name]")].map(f => [f.name, f.value]));
  const clearReport = () => { turn++; part("report").replaceChildren(); reporting.replaceChildren() };
  const blank = row => row.querySelectorAll("select:not([data-columns]), input").forEach(box => { box.value = "" });

  function fill(select, names) {
    const kept = select.value;
    select.replaceChildren(new Option("—", ""), ...names.map(name => new Option(name, name)));
    select.value = names.includes(kept) ? kept : "";
  }

  async function look() {
    clearReport();
    const mine = turn;
    part("choices").hidden = true;
    const answer = await rocpr.python(reading, "look", {path, options: options()}, {file, retry: look});
    if (mine != turn) return;
    if (reading.dataset.outcome == "wrong" || answer?.doubts.length) part("options").open = true;
    if (!answer) return;
    reading.replaceChildren(...answer.doubts.map(doubt => make("p", {}, `⚠ ${doubt}`)));
    part("table").innerHTML = answer.html;
    columns = new Map(answer.columns);
    for (const select of form.querySelectorAll("[data-columns]")) fill(select, [...columns.keys()]);
    fill(field("positive"), columns.get(field("label").value) ?? []);
    part("choices").hidden = false;
  }

  function take(chosen, lines = []) {
    const isEdited = 2 * lines.filter(line => pastedLines.has(line)).length > lines.length;
    [file, path, pastedLines] = [chosen, `/tmp/${++files}/${chosen.name}`, new Set(lines)];
    if (isEdited) return look();
    // Nothing that was said of one file holds for the next.
    for (const row of [...form.querySelectorAll("[data-part=score]")].slice(1)) row.remove();
    for (const name of ["options", "choices"]) for (const box of part(name).querySelectorAll("input, select")) box.value = "";
    look();
  }

  // Python in the page has no font to put in the saved report, so it gets this edition's, if any.
  async function ownFont() {
    if (document.documentElement.lang == "en") return "";
    const response = await fetch("_static/report-font.css").catch(() => {});
    return response?.ok ? response.text() : "";
  }

  function download(name, base64, font) {
    const content = name.endsWith(".html") ? atob(base64).replace("<style>", `<style>${font}`) : atob(base64);
    const bytes = Uint8Array.from(content, letter => letter.charCodeAt(0));
    return make("a", {download: name, href: URL.createObjectURL(new Blob([bytes]))}, words("download", {name}));
  }

  // The report's two squares and their key as one picture, at three times their size on the page.
  async function curves(font) {
    const squares = [...part("report").querySelectorAll(".sketch > svg")], keys = [...part("report").querySelectorAll(".sketch > div")];
    const [width, height] = [310 * squares.length, 300 + 20 * keys.length], xml = node => new XMLSerializer().serializeToString(node);
    const at = (x, y, inside) => `<g transform="translate(${x} ${y})">${inside}</g>`;
    const parts = squares.map((square, i) => at(310 * i, 4, xml(square).replace("<svg", '<svg height="278"')));
    parts.push(...keys.map((key, i) => at(55, 290 + 20 * i, `${xml(key.firstChild)}<text x="40" y="11">${xml(key.lastChild)}</text>`)));
    const image = new Image(), canvas = make("canvas", {width: 3 * width, height: 3 * height});
    image.src = "data:image/svg+xml," + encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="${canvas.width}"
      height="${canvas.height}" viewBox="0 0 ${width} ${height}" style="font: 13px Own, sans-serif"><style>${font}</style>
      <rect width="100%" height="100%" fill="white"/>${parts.join("")}</svg>`);
    await image.decode();
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL().split(",")[1];
  }

  form.onsubmit = async event => {
    event.preventDefault();
    clearReport();
    const mine = turn, rows = [...form.querySelectorAll("[data-part=score]")].map(row => row.querySelectorAll("select, input"));
    const chosen = rows.filter(([column]) => column.value), choices = {
      scores: chosen.map(([column]) => column.value),
      lower_is_positive: chosen.filter(([, way]) => way.value).map(([column]) => column.value),
      cut_off: Object.fromEntries(chosen.map(([column, , cutOff]) => [column.value, cutOff.value])),
    };
    for (const name of ["label", "positive", "weights", "groups"]) choices[name] = field(name).value || null;
    for (const name of ["least_recall", "most_fpr"]) choices[name] = field(name).value;
    const answer = await rocpr.python(reporting, "make_report", {path, options: options(), choices},
      {file, retry: () => form.requestSubmit()});
    const font = await ownFont();
    if (!answer || mine != turn) return;
    part("report").innerHTML = answer.html;
    const files = {...answer.files, [Object.keys(answer.files)[0].replace(/html$/, "png")]: await curves(font)};
    if (mine == turn) part("report").prepend(make("p", {className: "editions"}, ...Object.entries(files).map(f => download(...f, font))));
  };

  field("file").onchange = ({target}) => {
    if (target.files[0]) take(target.files[0]);
    field("pasted").value = "";
  };
  field("file").onclick = ({target}) => { target.value = "" }; // so that a mended file can be chosen again
  part("paste").onclick = () => { field("file").value = ""; take(new File([field("pasted").value], words("pasted")), field("pasted").value.split("\n")) };
  field("pasted").oninput = () => { // what was read is no longer what the box holds
    clearReport();
    [file, field("file").value, part("choices").hidden] = [undefined, "", true];
    reading.dataset.outcome = "";
    reading.replaceChildren(words("readPasted"));
  };
  part("options").onchange = () => file && look();
  part("options").onkeydown = event => { // Enter would ask for a report, and not read the file again
    if (event.key == "Enter" && event.target.matches("input")) { event.preventDefault(); if (file) look() }
  };
  part("choices").oninput = clearReport;
  field("label").onchange = ({target}) => fill(field("positive"), columns.get(target.value) ?? []);
  part("choices").onchange = ({target}) => { // a direction and a cut-off belong to one score
    if (target.matches("[data-part=score] [data-columns]")) blank(target.closest("[data-part=score]"));
  };
  part("more").onclick = () => {
    const row = part("score").cloneNode(true);
    row.querySelector("span").textContent = words("otherScore");
    row.querySelector("select").required = false;
    blank(row);
    part("more").before(row);
  };
  form.hidden = false;
})();
