// What the scripts say, and what they know of the course.
window.rocpr = {
  top: new URL("{{ top }}", document.currentScript.src).href,
  lessons: {{ lessons | tojson }},
  routes: {{ routes | tojson }},
  make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },
  words: (name, gaps) => rocprWords[name].replace(/\{(\w+)\}/g, (_, gap) => gaps[gap]),
};
// A link to a twin page keeps the reader's place.
addEventListener("click", ({target}) => {
  const link = target.closest("a[hreflang]");
  if (link) Object.assign(link, {search: location.search, hash: rocpr.place?.() ?? location.hash});
});
window.rocprRuntime = {{ runtime | tojson }};
window.rocprWords = {{ {
  "right": tr("✓ Right."),
  "wrong": tr("✗ Wrong."),
  "notThis": tr("✗ Not this one."),
  "notYet": tr("Not yet."),
  "passed": tr("✓ You have passed this one."),
  "unread": tr("“{text}” is not a number that this page can read."),
  "empty": tr("A box is empty."),
  "whatToType": tr("Type a number or a sum, such as 0.25, 25% or 1/(1+3)."),
  "nearestPercent": tr("For a percentage, that is the nearest 1%."),
  "addPercent": tr("Or add a % sign."),
  "showExpected": tr("Show the expected answer"),
  "tally": tr("Passed in this lesson: {right} of {questions} questions, and {solved} of {exercises} exercises."),
  "remembered": tr("This browser remembers that. The menu can save it to a file."),
  "noStorage": tr("This browser blocks storage, so that lasts only until you leave the page."),
  "forget": tr("Forget them"),
  "stepLeft": tr("One step left"),
  "stepRight": tr("One step right"),
  "noPicture": tr("⚠ The picture did not load. Check your connection, and try again."),
  "write": tr("Write your answer here"),
  "yourCode": tr("Your code"),
  "check": tr("Check"),
  "indent": tr("Indent"),
  "outdent": tr("Outdent"),
  "undo": tr("Undo"),
  "startAgain": tr("Start again"),
  "keys": tr("Shift+Enter checks. Tab indents; to leave the editor, press Escape and then Tab."),
  "waiting": tr("Waiting for Python…"),
  "fetching": tr("Fetching Python, {size} MB, just this once…"),
  "starting": tr("Starting Python…"),
  "running": tr("Running…"),
  "stop": tr("Stop"),
  "stopped": tr("Stopped. If it would never have ended, look for a loop that cannot finish."),
  "offline": tr("The download was cut off. Check your connection."),
  "retry": tr("Try again"),
  "crashed": tr("Python stopped: {error}"),
  "fromDisk": tr("A browser will not run Python in a page that was opened from disk. In the site's folder, run “python -m http.server”, and open localhost:8000."),
  "changed": tr("Press “Work it out” to see the results for these inputs."),
  "reworked": tr("The results below are for your inputs. The words still describe the original ones."),
  "reworkedWithoutFigures": tr("The results below are for your inputs. The words still describe the original ones, whose figures are put away."),
  "goToResults": tr("Go to the results"),
  "otherScore": tr("Compare it with"),
  "pasted": tr("pasted cells"),
  "download": tr("Download {name}"),
  "next": tr("Next: {title}"),
  "finish": tr("Mark this lesson as done"),
  "endOfRoute": tr("That is the end of the route “{route}”."),
  "endOfCourse": tr("That is the end of the course."),
  "finishedRoute": tr("✓ You have finished the route “{route}”."),
  "finishedCourse": tr("✓ You have finished the course."),
  "onRoute": tr("You are on the route “{route}”."),
  "leaveRoute": tr("Leave it"),
  "done": tr("✓ done"),
  "carryOn": tr("Carry on with {title}"),
  "loaded": tr("Those results were added to the ones here."),
  "notResults": tr("That is not a file of results from this course."),
  "notebookOnDisk": tr("The notebook is {name}, in this site's folder."),
  "notFound": tr("Nothing was found. Try the glossary."),
} | tojson }};
