// Chooses the screen from the address, so that a reload and the Back button both work.

import { closeQuiz, openQuiz } from "./quiz.js";
import * as saved from "./saved.js";
import { showStart } from "./start.js";

async function route() {
  closeQuiz();
  const quiz = saved.find(location.hash.slice(1));
  if (!quiz) return toStart();
  try {
    await openQuiz(quiz, toStart);
  } catch (error) {
    // The address is kept, so that a reload resumes once the server is back.
    showStart({ error: error.message });
  }
}

function toStart(news) {
  closeQuiz();
  history.replaceState(null, "", location.pathname);
  showStart(news);
}

addEventListener("hashchange", route);
route();
