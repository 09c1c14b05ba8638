// The text pane. Only the paragraphs whose marks change are built again.

import { byId, element } from "./dom.js";
import { markedPieces, placeOf } from "./marks.js";

const BREAK = "\n\n";
const SETTLING_FRAMES = 4;

let paragraphs = [];
let marked = [];

export function show(text) {
  const all = document.createDocumentFragment();
  let start = 0;
  paragraphs = text.split(BREAK).map((part, index) => {
    const node = all.appendChild(element("p", "", part));
    node.dataset.number = index + 1;
    const paragraph = { text: part, node, start, end: start + Array.from(part).length };
    start = paragraph.end + BREAK.length;
    return paragraph;
  });
  marked = [];
  byId("text").replaceChildren(all);
  byId("text-pane").scrollTop = 0;
}

export function mark(items, options) {
  for (const { node, text } of marked) node.textContent = text;
  const placed = items.filter(placeOf);
  const spans = placed.flatMap((item) => [item.evidence, item.answer_span]).filter(Boolean);
  marked = paragraphs.filter(({ start, end }) => spans.some(([a, b]) => a < end && start < b));
  for (const paragraph of marked) {
    paragraph.node.replaceChildren(...markedPieces(paragraph, placed, options));
  }
  byId("legend").hidden = !(options.isSummary && placed.length);
}

/** Scrolls a marked item into view. */
export function reveal(item) {
  const span = item.answer_span ?? item.evidence;
  const marks = [...byId("text").querySelectorAll("mark")];
  const target = span && marks.find((made) => Number(made.dataset.end) > span[0]);
  // Paragraphs get their true height only once they are near the screen, which moves the target.
  const settle = (frames) => {
    target.scrollIntoView({ block: "center" });
    if (frames) requestAnimationFrame(() => settle(frames - 1));
  };
  if (target) settle(SETTLING_FRAMES);
}
