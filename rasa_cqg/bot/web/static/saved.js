// The quizzes that this browser holds keys to. The address bar shows only a quiz's local id.

const PREFIX = "rasa-cqg:";
// Where storage is blocked, a quiz lasts until the page is closed.
const inMemory = new Map();

export function save(quiz) {
  try {
    localStorage.setItem(PREFIX + quiz.id, JSON.stringify(quiz));
  } catch {
    inMemory.set(quiz.id, quiz);
  }
}

export function forget(id) {
  if (!inMemory.delete(id) && find(id)) localStorage.removeItem(PREFIX + id);
}

export const find = (id) => all().find((quiz) => quiz.id === id);

/** The latest first. */
export function all() {
  return [...inMemory.values(), ...stored()].sort((a, b) => b.started - a.started);
}

function stored() {
  try {
    const ours = Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));
    return ours.map((name) => JSON.parse(localStorage.getItem(name)));
  } catch {
    return [];
  }
}
