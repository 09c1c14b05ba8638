// The start screen: paste, drop a file, pick from the library, or go back to a quiz.

import * as api from "./api.js";
import { confirmAndDelete, DELETED } from "./deleting.js";
import { button, byId, element, unseen } from "./dom.js";
import * as saved from "./saved.js";

const screen = byId("start");
let maxUploadBytes = Infinity;
// The key of a conversation whose text was refused, which the next try can use.
let spareKey = null;

export async function showStart(news = {}) {
  document.title = "Quiz me";
  screen.hidden = false;
  byId("start-title").focus();
  tell(news);
  listSaved();
  try {
    const choices = await api.choices();
    maxUploadBytes = choices.max_upload_bytes;
    byId("file").accept = choices.suffixes.join(",");
    byId("library").hidden = !choices.library.length;
    byId("library-list").replaceChildren(...choices.library.map(libraryItem));
  } catch (error) {
    tell({ error: error.message });
  }
}

function tell({ status = "", error = "" }) {
  byId("start-status").textContent = status;
  byId("start-error").textContent = error;
}

async function begin(title, source, body = new Blob()) {
  if (screen.classList.contains("busy")) return;
  if (body.size > maxUploadBytes) {
    return tell({ error: `That is larger than the limit of ${maxUploadBytes / 1e6} MB.` });
  }
  screen.classList.add("busy");
  tell({ status: "Reading the text and thinking of a first question…" });
  const learner = byId("learner").value.trim();
  const length = Number(byId("length").value) || undefined;
  const quiz = { id: api.newId(), title, learner, started: Date.now() };
  try {
    quiz.key = spareKey ?? (await api.create()).key;
    spareKey = null;
    saved.save(quiz);
    await api.start(quiz.key, { ...source, learner, length }, body);
    byId("pasted").value = "";
    location.hash = quiz.id;
  } catch (error) {
    // After any other failure the server may have the text, so its key stays in the list.
    if ([400, 413, 422].includes(error.status)) {
      spareKey = quiz.key;
      saved.forget(quiz.id);
    }
    listSaved();
    tell({ error: error.message });
  } finally {
    screen.classList.remove("busy");
  }
}

function libraryItem(name) {
  const arrow = element("span", "quiet", "→");
  arrow.ariaHidden = "true";
  const pick = () => begin(name, { library: name });
  return element("li", "", button("pick", pick, element("span", "", name), arrow));
}

function listSaved() {
  const quizzes = saved.all();
  byId("saved").hidden = !quizzes.length;
  byId("saved-list").replaceChildren(...quizzes.map(savedItem));
}

function savedItem(quiz) {
  const when = new Date(quiz.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const details = element("span", "quiet small", [quiz.learner, when].filter(Boolean).join(" · "));
  const link = element("a", "button pick", element("span", "", quiz.title), details);
  link.href = `#${quiz.id}`;
  // After a failed load the address is this link already, and following it would do nothing.
  link.addEventListener("click", () => link.hash === location.hash && location.reload());
  const remove = async () => {
    try {
      if (await confirmAndDelete(quiz)) showStart({ status: DELETED });
    } catch (error) {
      tell({ error: error.message });
    }
  };
  return element("li", "", link, button("quiet small", remove, "Delete", unseen(` ${quiz.title}`)));
}

function upload(files) {
  if (files.length > 1) tell({ error: "Drop one file at a time." });
  else if (files.length) begin(files[0].name, { file: files[0].name }, files[0]);
}

byId("paste-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const pasted = byId("pasted");
  if (pasted.value.trim()) return begin("Pasted text", {}, new Blob([pasted.value]));
  tell({ error: "Paste a text first, or choose a file." });
  pasted.focus();
});

byId("choose-file").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  upload([...target.files]);
  target.value = "";
});

// A file may land anywhere. Left to the browser, a near miss would replace the page with it.
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", type === "dragover");
    if (type === "drop" && !screen.hidden) upload([...event.dataTransfer.files]);
  });
}
