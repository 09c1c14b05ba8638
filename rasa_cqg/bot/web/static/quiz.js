// The quiz screen. It keeps no state of its own: each turn brings the whole view from the server.

import * as api from "./api.js";
import { confirmAndDelete, DELETED } from "./deleting.js";
import { button, byId } from "./dom.js";
import { addPending, scrollToLatest, showLines } from "./log.js";
import { showProgress } from "./progress.js";
import * as saved from "./saved.js";
import { showSummary } from "./summary.js";
import * as text from "./text.js";

const screen = byId("quiz");
const input = byId("reply");
// Replaced whenever the screen is left, so that a late response can tell that it is stale.
let current = null;

export async function openQuiz(entry, leave) {
  const visit = (current = { entry, leave, view: null, textId: null, isBusy: false });
  input.value = "";
  showError("");
  setTextShown(true);
  setBusy(visit, false);
  try {
    await render(visit, await api.show(entry.key));
  } catch (error) {
    if (visit === current && !leaveIfGone(visit, error)) throw error;
  }
}

/** Nothing of a quiz stays behind in the page, where the next learner could find it. */
export function closeQuiz() {
  current = null;
  screen.hidden = true;
  text.show("");
  for (const id of ["title", "log", "summary-list", "announcer"]) byId(id).replaceChildren();
}

async function render(visit, view) {
  const { quiz } = view;
  const fetched = quiz && quiz.text_id !== visit.textId ? await api.text(visit.entry.key) : null;
  if (visit !== current) return;
  if (!quiz) return visit.leave({ error: "That quiz has not started. Bring its text again." });
  const before = visit.view?.quiz;
  visit.view = view;
  byId("start").hidden = true;
  screen.hidden = false;
  if (fetched) {
    visit.textId = fetched.text_id;
    text.show(fetched.text);
    byId("title").textContent = quiz.title;
    document.title = `${quiz.title} – Quiz me`;
    saved.save({ ...visit.entry, title: quiz.title });
  }
  const isOver = quiz.phase === "summary";
  input.placeholder = isOver ? "Ask about the text" : "Your answer";
  input.ariaLabel = input.placeholder;
  showProgress(quiz);
  showSummary(quiz, (item) => {
    setTextShown(true);
    text.reveal(item);
  });
  showButtons(quiz.buttons);
  const added = showLines(quiz.lines, { isResumed: !before });
  if (added.some(({ kind }) => kind === "text" || kind === "part_of_text")) setTextShown(true);

  const latest = quiz.closed.slice(-1);
  text.mark(isOver ? quiz.closed.filter((item) => !item.is_review) : latest, { isSummary: isOver });
  const isAskedFor = added.some(({ kind }) => kind === "why");
  if (latest.length && (isAskedFor || quiz.closed.length !== before?.closed.length)) {
    text.reveal(latest[0]);
  }
  scrollToLatest();
  if (!before) input.focus();
}

function showButtons(buttons) {
  const moves = byId("moves");
  const focused = moves.contains(document.activeElement) && document.activeElement.textContent;
  moves.replaceChildren(...buttons.map((move) => button("", () => send(move.message), move.label)));
  if (focused) ([...moves.children].find((made) => made.textContent === focused) ?? input).focus();
}

/** Resolves to whether the message counted. */
async function send(message) {
  const visit = current;
  if (!visit?.view || visit.isBusy) return false;
  showError("");
  setBusy(visit, true);
  const pending = addPending(message);
  try {
    await render(visit, await api.reply(visit.entry.key, message, visit.view.turn));
    return true;
  } catch (error) {
    if (visit !== current || leaveIfGone(visit, error)) return false;
    if (error.status === 409) await catchUp(visit);
    showError(error.message);
    return false;
  } finally {
    pending.remove();
    setBusy(visit, false);
  }
}

async function catchUp(visit) {
  try {
    const view = await api.show(visit.entry.key);
    if (view.turn !== visit.view.turn) await render(visit, view);
  } catch (error) {
    if (visit === current && !leaveIfGone(visit, error)) showError(error.message);
  }
}

function leaveIfGone(visit, error) {
  if (error.status !== 404) return false;
  saved.forget(visit.entry.id);
  visit.leave({ error: error.message });
  return true;
}

// Nothing is disabled, since that would throw a keyboard user's focus out of the controls.
function setBusy(visit, isBusy) {
  visit.isBusy = isBusy;
  if (visit !== current) return;
  byId("talk").classList.toggle("busy", isBusy);
  byId("thinking").hidden = !isBusy;
}

function showError(message) {
  byId("quiz-error").textContent = message;
}

function setTextShown(isShown) {
  byId("text-pane").hidden = !isShown;
  byId("toggle-text").textContent = isShown ? "Hide text" : "Show text";
  scrollToLatest();
}

byId("reply-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [visit, message] = [current, input.value.trim()];
  if (!message || !visit?.view || visit.isBusy) return;
  const { turn } = visit.view;
  input.value = "";
  // A reply that did not count is given back, unless its question has gone.
  if (!(await send(message)) && visit === current && visit.view.turn === turn) {
    input.value ||= message;
  }
});

byId("toggle-text").addEventListener("click", () => {
  setTextShown(byId("text-pane").hidden);
  const latest = current?.view?.quiz.closed.at(-1);
  if (latest) text.reveal(latest);
});

byId("download").addEventListener("click", async () => {
  try {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await api.results(current.entry.key));
    link.download = "quiz-results.csv";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    showError(error.message);
  }
});

byId("delete").addEventListener("click", async () => {
  const visit = current;
  try {
    if (await confirmAndDelete(visit.entry)) visit.leave({ status: DELETED });
  } catch (error) {
    showError(error.message);
  }
});
