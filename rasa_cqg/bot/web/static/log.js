// The conversation's lines, and reading new ones out to a screen reader.

import { byId, element, unseen } from "./dom.js";

// A line's kind is the name of its response in the bot's domain. The rest are notes.
const KINDS_BY_LOOK = {
  learner: ["learner"],
  question: ["question", "question_in_full", "review_question", "confirm_text"],
  known: ["correct", "overridden", "last_overridden", "review_overridden"],
  missed: ["incorrect", "partial", "skipped", "asked_back", "try_again", "failed", "failed_in_quiz"],
  help: ["ask_for_the_rest", "place", "place_and_opening", "hint_gap", "hint_shape", "own_answer"],
  quote: ["evidence", "closest"],
};
// The server sends a line with no words where the bot would have quoted the whole text.
const wordsOf = (line) => line.text || "The text is shown on this page.";

const log = byId("log");

/** Returns the lines that were not there before. */
export function showLines(lines, { isResumed }) {
  const known = new Map([...log.children].map((made) => [made.dataset.id, made]));
  const added = lines.filter((line) => !known.has(line.id));
  const wanted = new Set(lines.map((line) => known.get(line.id)));
  // Lines that stay are left in place, so that a screen reader keeps its position.
  for (const made of [...log.children]) if (!wanted.has(made)) made.remove();
  lines.forEach((line, index) => {
    if (!known.has(line.id)) log.insertBefore(lineFor(line), log.children[index] ?? null);
  });

  const latest = added.slice(added.findLastIndex((line) => line.kind === "learner") + 1);
  const spoken = latest.map((line) => element("p", "", wordsOf(line)));
  // A region that has only just appeared is not yet listened to.
  setTimeout(() => byId("announcer").replaceChildren(...spoken), isResumed ? 300 : 0);
  return isResumed ? [] : added;
}

/** Shows the learner's message while it is on its way. */
export function addPending(text) {
  const made = log.appendChild(lineFor({ id: "", kind: "learner", text }));
  byId("scroller").scrollTop = byId("scroller").scrollHeight;
  return made;
}

/** A long summary is not scrolled past its heading, nor past the bot's words above it. */
export function scrollToLatest() {
  const [scroller, summary] = [byId("scroller"), byId("summary")];
  const headingInView = summary.offsetTop - scroller.clientHeight / 3;
  scroller.scrollTop = summary.hidden ? scroller.scrollHeight : headingInView;
}

function lineFor(line) {
  const look = Object.keys(KINDS_BY_LOOK).find((name) => KINDS_BY_LOOK[name].includes(line.kind));
  const speaker = look === "learner" ? [unseen("You: ")] : [];
  const made = element("p", `line ${look ?? "note"}`, ...speaker, wordsOf(line));
  made.dataset.id = line.id;
  return made;
}
