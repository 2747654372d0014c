// A site that is no longer built cannot say so itself; only the reader's clock can tell.
"use strict";

(() => {
  const run = document.getElementById("last-run");
  if (run && Date.now() - Date.parse(run.querySelector("time").dateTime) > 48 * 3600e3) {
    const line = document.getElementById("schedule");
    line.style.minHeight = `${line.getBoundingClientRect().height}px`;
    Object.assign(line, { textContent: run.dataset.stopped, className: "alarm" });
  }
})();
