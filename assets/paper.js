// Cuts each student's article into pages, each under a copy of its header.
//
// Style sheets alone cannot do this. Chromium treats `break-before: right` as an ordinary break, so a student would begin
// on the back of another's sheet, and it cannot number each student's pages from 1.
"use strict";

/** The elements that may continue on the next page, if they are too tall for one. */
const DIVISIBLE = "section, .beside, figure, table, tbody";
/** The children that are repeated wherever their parent continues. */
const HEADINGS = "h2, figcaption, thead";
/** The height in pixels that is kept free for the margins of repeated headings. */
const SLACK = 20;
/** A task that would fit on one page at this scale or more is made smaller, and not divided. */
const MIN_SCALE = 0.85;

/** @typedef {{element: HTMLElement, parents: Element[], top: number, bottom: number}} Piece */

/** @param {Element} element @returns {Element[]} */
const headingsOf = (element) => [...element.children].filter((child) => child.matches(HEADINGS));

/** @param {Element} element @returns {number} */
const heightOf = (element) => element.getBoundingClientRect().height;

/**
 * Lists the largest parts of an element that fit on a page. A piece's top allows for the headings above it.
 * @param {HTMLElement} element @param {Element[]} parents @param {number} room @returns {Piece[]}
 */
function piecesOf(element, parents, room) {
  const above = parents.flatMap(headingsOf).reduce((sum, heading) => sum + heightOf(heading), 0);
  if (above + heightOf(element) > room) {
    if (element.matches(DIVISIBLE) && above + MIN_SCALE * heightOf(element) > room) {
      if (element.matches(".beside")) element.classList.add("stacked");
      const children = [...element.children].filter((child) => !child.matches(HEADINGS));
      return children.flatMap((child) => piecesOf(child, [...parents, element], room));
    }
    // Without a fixed width, its figures would spread out again to their former size.
    element.style.width = `${element.offsetWidth}px`;
    element.style.zoom = (room - above) / heightOf(element);
  }
  const { top, bottom } = element.getBoundingClientRect();
  return [{ element, parents, top: top - above, bottom }];
}

/** @param {Element} article @param {number} pageHeight @returns {Piece[][]} */
function planPages(article, pageHeight) {
  const [header, ...sections] = article.children;
  const room = pageHeight - heightOf(header) - SLACK;
  const pages = [];
  for (const piece of sections.flatMap((section) => piecesOf(section, [], room))) {
    const page = pages.at(-1);
    // A student's task that needs several pages begins on a new one, so that its statement stays with its figures.
    const [longTask] = piece.parents;
    const beginsPage = article.matches(".handed-out") && longTask && longTask !== page?.at(-1).parents[0];
    if (page && !beginsPage && piece.bottom - page[0].top <= room) page.push(piece);
    else pages.push([piece]);
  }
  return pages;
}

/** @param {Element} page @param {Piece[]} pieces */
function fill(page, pieces) {
  const copies = new Map();
  for (const { element, parents } of pieces) {
    let container = page;
    for (const parent of parents) {
      if (!copies.has(parent)) {
        const copy = container.appendChild(parent.cloneNode(false));
        copy.append(...headingsOf(parent).map((heading) => heading.cloneNode(true)));
        copies.set(parent, copy);
      }
      container = copies.get(parent);
    }
    container.append(element);
  }
}

/** @param {Element} article @param {Piece[][]} plan */
function makePages(article, plan) {
  if (article.matches(".handed-out") && plan.length % 2 === 1) {
    plan.push([{ element: article.querySelector(".room").cloneNode(true), parents: [], top: 0, bottom: 0 }]);
  }
  const pages = plan.map((pieces, index) => {
    const page = document.createElement("div");
    page.className = "page";
    const header = page.appendChild(article.firstElementChild.cloneNode(true));
    header.querySelector(".page-number").textContent = `${index + 1} / ${plan.length}`;
    fill(page, pieces);
    return page;
  });
  article.replaceChildren(...pages);
}

function paginate() {
  if (document.querySelector(".page")) return;
  const pageHeight = parseFloat(getComputedStyle(document.documentElement).getPropertyValue("--page-height"));
  const articles = [...document.querySelectorAll("article")];
  // Everything is measured before anything moves, so that a large class is not laid out again for each student.
  const plans = articles.map((article) => planPages(article, pageHeight));
  articles.forEach((article, index) => makePages(article, plans[index]));
}

// Measuring the body makes the browser ask for the fonts.
addEventListener("DOMContentLoaded", () => heightOf(document.body));
addEventListener("load", () => document.fonts.ready.then(paginate));
// A browser with no window prints as soon as the page has loaded.
addEventListener("beforeprint", paginate);
