// Deleting a quiz from the server, once the learner has confirmed it.

import * as api from "./api.js";
import { byId } from "./dom.js";
import * as saved from "./saved.js";

export const DELETED = "The quiz and its text were deleted from the server.";

/** Resolves to whether it was deleted. The key is kept for as long as the server has the quiz. */
export async function confirmAndDelete(quiz) {
  const dialog = byId("confirm-delete");
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "delete") return false;
  try {
    await api.remove(quiz.key);
  } catch (error) {
    if (error.status !== 404) throw error;
  }
  saved.forget(quiz.id);
  return true;
}
