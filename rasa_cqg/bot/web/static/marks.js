// Cutting a paragraph into plain and marked pieces.

import { element } from "./dom.js";

const SIGNS = { known: "✓", missed: "✗", dropped: "–" };

export const labelOf = (item) => `${SIGNS[item.result]} ${item.number}`;
export const placeOf = (item) => item.evidence ?? item.answer_span;

const covers = (span, at) => span !== null && span[0] <= at && at < span[1];

/** The server counts code points, and a JavaScript string counts an emoji as two. */
export function markedPieces({ text, start, end }, items, { isSummary }) {
  const characters = Array.from(text);
  const edges = items.flatMap((item) => [...(item.evidence ?? []), ...(item.answer_span ?? [])]);
  const inside = edges.filter((at) => start < at && at < end);
  const cuts = [...new Set([start, ...inside, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const piece = characters.slice(from - start, to - start).join("");
    const answers = items.filter((item) => covers(item.answer_span, from));
    const owners = answers.length ? answers : items.filter((item) => covers(item.evidence, from));
    if (!owners.length) return piece;
    const mark = element("mark", answers.length ? "answer" : "", piece);
    mark.dataset.end = to;
    if (isSummary) {
      // A sentence that settles two questions needs rereading if either was missed.
      const has = (result) => owners.some((item) => item.result === result);
      mark.classList.add(["missed", "known"].find(has) ?? "dropped");
      const ending = items.filter((item) => (item.answer_span ?? item.evidence)?.[1] === to);
      if (ending.length) mark.dataset.label = ending.map(labelOf).join(" ");
    }
    return mark;
  });
}
