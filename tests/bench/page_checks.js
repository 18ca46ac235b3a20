// For page_test.sh: examines the page in each frame, then replaces the document with the findings.
function* faultsOfChart(chart) {
  const frame = chart.getBoundingClientRect();
  if (frame.width < 300) yield "a chart is too small to read";
  const texts = [...chart.querySelectorAll("text")].filter((text) => text.textContent);
  const boxes = texts.map((text) => text.getBoundingClientRect());
  for (const [i, box] of boxes.entries()) {
    const words = `"${texts[i].textContent}"`;
    if (box.left < frame.left - 1 || box.right > frame.right + 1 || box.top < frame.top - 1 ||
        box.bottom > frame.bottom + 1) {
      yield `${words} leaves its chart`;
    }
    // A text's box is taller than its letters, so boxes may touch.
    const meets = (other) => Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
                             Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 4;
    if (boxes.slice(0, i).some(meets)) yield `${words} overlaps other text`;
  }
}

function* faultsOf(page) {
  const root = page.documentElement;
  if (root.scrollWidth > root.clientWidth) yield "the page scrolls sideways";
  if (page.querySelector("script, img, link, iframe, object, [src], [href]")) {
    yield "the page has an element that could load or run something";
  }
  if (/\b(nan|inf)\b/i.test(root.innerHTML)) yield "a figure is not a number";
  if (!page.querySelector("svg") || !page.querySelector("table")) yield "a chart or table is missing";
  for (const chart of page.querySelectorAll("svg")) yield* faultsOfChart(chart);
}

window.onload = () => {
  const lines = [...document.querySelectorAll("iframe")].flatMap((frame) => [
    `checked: ${frame.name}`,
    ...[...faultsOf(frame.contentDocument)].map((fault) => `fault: ${frame.name}: ${fault}`),
  ]);
  document.body.textContent = `\n${lines.join("\n")}\n`;
};
