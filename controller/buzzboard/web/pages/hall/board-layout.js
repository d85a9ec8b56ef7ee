/** Shares a television's whole screen among the tables' cards. A smaller screen scrolls instead. */

const TELEVISION = matchMedia("(min-width: 900px) and (min-height: 500px)");
/** More would be too small to read. */
const MOST_TABLES = 25;
/** The room that a card needs, with its gap, in its own ems. */
const CARD = { width: 17, height: 13 };

/** The number of columns that gives the largest text. @param {number} cards @param {number} width @param {number} height */
function bestShape(cards, width, height) {
  const shapes = Array.from({ length: cards }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(cards / columns);
    return { columns, rows, px: Math.min(width / columns / CARD.width, height / rows / CARD.height) };
  });
  return shapes.reduce((best, shape) => (shape.px > best.px ? shape : best));
}

/** @param {HTMLElement} page @param {HTMLElement} grid @param {number} cards */
export function layOut(page, grid, cards) {
  const fillsTheScreen = TELEVISION.matches && cards > 0 && cards <= MOST_TABLES;
  page.classList.toggle("television", fillsTheScreen);
  if (!fillsTheScreen) return;
  const { columns, rows, px } = bestShape(cards, grid.clientWidth, grid.clientHeight);
  grid.style.setProperty("--across", String(columns));
  grid.style.setProperty("--down", String(rows));
  grid.style.setProperty("--card-text", `${px}px`);
}
