// The end of a round: each question, how it went, and a way to its place in the text.

import { button, byId, element, unseen } from "./dom.js";
import { labelOf } from "./marks.js";

const RESULTS = { known: "right", missed: "missed", dropped: "left out" };

export function showSummary({ phase, closed, score }, onChoose) {
  const items = phase === "summary" ? closed.filter((item) => !item.is_review) : [];
  byId("summary").hidden = !items.length;
  byId("summary-title").textContent = `You knew ${score.right} of ${score.asked}`;
  byId("summary-list").replaceChildren(...items.map((item) => rowFor(item, onChoose)));
}

function rowFor(item, onChoose) {
  const badge = element("span", `badge ${item.result}`, labelOf(item));
  badge.ariaHidden = "true";
  const parts = [
    badge,
    unseen(`Question ${item.number}, ${RESULTS[item.result]}: `),
    element("span", "", item.question, element("span", "quiet", unseen(" Answer: "), item.answer)),
  ];
  const hasPlace = item.evidence || item.answer_span;
  const row = hasPlace ? button("", () => onChoose(item), ...parts) : element("div", "", ...parts);
  return element("li", "", row);
}
