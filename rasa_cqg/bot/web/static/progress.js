// The progress bar: one step for each question, coloured by how it went.

import { byId, element } from "./dom.js";

const MOST_SEPARATE_STEPS = 40;

export function showProgress({ phase, length, closed, score }) {
  const results = closed.filter((item) => !item.is_review).map((item) => item.result);
  const done = results.length;
  const total = phase === "asking" ? length : Math.max(done, 1);
  if (phase === "asking") results.push("open");
  const place = { asking: `Question ${done + 1} of ${total}`, review: "Review", summary: "Finished" };

  byId("place").textContent = place[phase];
  byId("score").textContent = score.asked ? `${score.right} of ${score.asked} right` : "";
  byId("review-note").hidden = phase !== "review";
  const steps = byId("steps");
  steps.replaceChildren(...Array.from({ length: total }, (_, at) => element("i", results[at])));
  steps.classList.toggle("crowded", total > MOST_SEPARATE_STEPS);
  steps.setAttribute("aria-valuemax", total);
  steps.setAttribute("aria-valuenow", done);
  steps.setAttribute("aria-valuetext", place[phase]);
}
