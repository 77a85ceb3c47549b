// A clicker's keys always move the deck, so the sliders get keys of their own.
(() => {
  const CLICKER = /^(Arrow|Page)/, NUDGES = {"+": 1, "=": 1, "-": -1, "_": -1};
  let touched;

  for (const part of document.querySelectorAll(".console")) part.dataset.preventSwipe = "";
  addEventListener("focusin", ({target}) => { if (target.type == "range") touched = target });
  addEventListener("keydown", event => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest(".knobs") && event.key != "Tab") {
      const opensMenu = event.target.matches("select") && [" ", "Enter"].includes(event.key);
      if (opensMenu) return event.stopPropagation();
      if (CLICKER.test(event.key) || ["Home", "End"].includes(event.key)) event.preventDefault();
      event.target.blur(); // reveal.js ignores keys while a control has the focus
    }
    const slide = Reveal.getCurrentSlide();
    const slider = slide.contains(touched) ? touched : [...slide.querySelectorAll("input")].pop();
    if (slider && event.key in NUDGES) {
      slider.stepUp(NUDGES[event.key]);
      slider.dispatchEvent(new Event("input", {bubbles: true}));
    }
  }, true);

  function overflows(slide) {
    const before = slide.style.display, frame = slide.firstElementChild;
    slide.style.display = "block";
    const edge = frame.getBoundingClientRect(), parts = [...frame.querySelectorAll(".words > *")];
    const over = parts.some(part => part.getBoundingClientRect().bottom > edge.bottom + 1);
    slide.style.display = before;
    return over;
  }

  Reveal.on("ready", async () => {
    await document.fonts.ready;
    const numbers = Reveal.getSlides().flatMap((slide, i) => overflows(slide) ? [i + 1] : []);
    const notice = document.querySelector(".overflowing");
    notice.append(numbers.join(", "));
    notice.hidden = !numbers.length;
  });
  Reveal.initialize({
    width: 1280, height: 720, margin: 0, minScale: 0.1, maxScale: 10, center: false,
    navigationMode: "linear", transition: "none", controlsTutorial: false, slideNumber: "c/t",
    hash: true, fragmentInURL: false, scrollActivationWidth: null,
    pdfMaxPagesPerSlide: 1, plugins: [RevealNotes],
  });
  // However you arrive at a poll, its answer is hidden. The speaker's preview is left alone.
  if (window == top) Reveal.on("slidechanged", () => Reveal.navigateFragment(-1));
  Reveal.on("pdf-ready", () => { if (window == top) setTimeout(print, 500) });
})();
