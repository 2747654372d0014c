// The inbox's keys. Each action is a request, and the server's answer is what the card then shows.
"use strict";

const cards = [...document.querySelectorAll(".card")];
const by = document.getElementById("by");
let current = cards[0];
let queue = Promise.resolve();

function choose(card) {
  if (!card) return;
  current.classList.remove("current");
  current = card;
  card.classList.add("current");
  card.focus({ preventScroll: true });
  card.scrollIntoView({ block: "nearest" });
}

function show(card, fields) {
  card.fields = fields;
  const marks = [fields.pick && "picked", fields.hide && "hidden", ...(fields.tags ?? []).map((tag) => `#${tag}`)];
  card.querySelector(".mark").textContent = marks.filter(Boolean).join(" ");
  card.classList.toggle("hidden", Boolean(fields.hide));
  Object.assign(card.querySelector(".note"), { textContent: fields.note ?? "", hidden: !fields.note });
}

// One at a time, so that an undo follows the action that it undoes.
function act(kind, text = "", card = current) {
  const body = JSON.stringify({ kind, text, id: card?.id, by: by.value });
  const said = document.getElementById("said");
  queue = queue.then(async () => {
    const reply = await fetch("/inbox/", { method: "POST", headers: { "X-Token": document.body.dataset.token }, body });
    const { id, fields, error } = await reply.json();
    said.textContent = error ?? `${kind === "undo" ? "Undone" : "Saved"}: ${id}`;
    const changed = document.getElementById(id);
    if (changed) show(changed, fields);
    if (kind === "undo") choose(changed);
  }).catch(() => (said.textContent = "Not saved. Is winnow serve still running? Reload this page."));
}

function ask(kind, text) {
  const dialog = document.getElementById(kind);
  const form = dialog.querySelector("form");
  form.card = current;
  form.elements.text.value = text;
  dialog.querySelector("h2").textContent = current.dataset.headline;
  dialog.showModal();
}

const move = (step) => choose(cards[cards.indexOf(current) + step]);
const keys = {
  j: () => move(1),
  k: () => move(-1),
  p: () => act("pick"), // Stays, since a note or tags often follow.
  h: () => (act("hide"), move(1)),
  n: () => ask("note", current.fields.note ?? ""),
  t: () => ask("tag", (current.fields.tags ?? []).join(", ")),
  u: () => act("undo"),
  o: () => current.querySelector(".title a") && open(current.querySelector(".title a").href, "_blank", "noopener"),
};

document.addEventListener("keydown", (event) => {
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (chord && event.key === "Enter") event.target.form?.requestSubmit();
  if (chord || !current || !Object.hasOwn(keys, event.key) || event.target.closest("input, dialog[open]")) return;
  event.preventDefault();
  keys[event.key]();
});
document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-key]")?.dataset.key;
  if (key && current) keys[key]();
  else choose(target.closest(".card"));
});
document.addEventListener("submit", ({ target }) => act(target.closest("dialog").id, target.elements.text.value, target.card));

by.value ||= localStorage.getItem("winnow curator") ?? "";
by.addEventListener("change", () => localStorage.setItem("winnow curator", by.value));
for (const card of cards) show(card, JSON.parse(card.dataset.fields));
choose(current);
