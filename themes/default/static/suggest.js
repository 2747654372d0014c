// Turns the form into an annotation, and opens the forge's new-file page with it.
"use strict";

(() => {
  const form = document.getElementById("suggest");
  const quoted = (text) => `'${text.replaceAll("'", "''")}'`;

  form.addEventListener("input", () => form.elements.note.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = (name) => form.elements[name].value.replace(/[\0-\b\v-\x1f\x7f-\x9f\u2028\u2029]/g, "").trim();
    const [entry, title, by, note] = ["entry", "title", "by", "note"].map(typed);
    const isLink = title && /^https?:\/\//.test(entry) && !/^[^/]*\/\/[^/]*arxiv\.org\//.test(entry);
    const lines = isLink ? [`url: ${quoted(entry)}`, `title: ${quoted(title)}`] : [`entry: ${quoted(entry)}`];
    lines.push(`by: ${quoted(by)}`, `date: ${new Date().toISOString().slice(0, 10)}`, "pick: true", "note: |");
    lines.push(...note.split("\n").map((line) => `  ${line}`), "");
    const stem = entry.replace(/^https?:\/\//, "").replace(/[^\w.]+/g, "-").replace(/^[-.]+/, "").slice(0, 40);
    const link = form.dataset.link
      .replace("{name}", `${stem || "entry"}-${Date.now().toString(36)}.yml`)
      .replace("{text}", encodeURIComponent(lines.join("\n")));
    if (link.length > 8000) form.elements.note.setCustomValidity(form.dataset.tooLong);
    if (form.reportValidity()) location.assign(link);
  });
})();
