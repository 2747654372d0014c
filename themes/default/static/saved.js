// The page of saved entries, and their export. It uses `stored` from site.js.
"use strict";

(() => {
  const list = document.getElementById("saved");
  const button = document.getElementById("export");
  const saved = () => stored("saved") ?? {};

  function show() {
    const items = Object.entries(saved()).reverse().map(([id, entry]) => {
      const item = document.getElementById("result").content.cloneNode(true);
      Object.assign(item.querySelector("a"), { href: entry.url, textContent: entry.title });
      item.querySelector(".byline").textContent = entry.byline;
      item.querySelector("button").addEventListener("click", () => {
        const { [id]: _, ...rest } = saved();
        stored("saved", rest);
        show();
      });
      return item;
    });
    list.replaceChildren(...items);
    button.disabled = !items.length;
  }

  function cite([id, { title, url, bibtex }]) {
    const text = title.replace(/[{}\\]/g, "").replace(/[%&#_$]/g, "\\$&");
    return bibtex || `@misc{${id},\n  title = {{${text}}},\n  url = {${url.replace(/[{}]/g, encodeURI)}}\n}`;
  }

  button.addEventListener("click", () => {
    const file = new Blob([Object.entries(saved()).map(cite).join("\n\n") + "\n"], { type: "text/x-bibtex" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "saved.bib" }).click();
  });
  addEventListener("storage", show);
  show();
})();
