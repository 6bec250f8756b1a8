// Draws the page for its address, and answers the reader's keys.

const search = find("#search"), header = find("header");
const sections = [...document.querySelectorAll("main > section")];

function setMessage(text) {
  find("#message").textContent = spellOutControls(text);
}

// During a search, the section with the best match comes first.
function drawLists() {
  const ranks = new Map(lists.map((list) => [list.id, drawList(list)]));
  const rank = (section) => (view.query && ranks.get(section.id)) || 0;
  find("#summary").hidden = Boolean(view.query);
  find("main").append(...[...sections].sort((a, b) => rank(a) - rank(b)));
  const isEmpty = view.query && Math.min(...ranks.values()) === NO_MATCH;
  setMessage(isEmpty ? `Nothing in this report matches ${view.query}.` : "");
}

function setQuery(text) {
  view.query = text.trim();
  view.foldedQuery = folded(view.query);
  const parsed = parseName(view.foldedQuery);
  view.method = parsed.selector === undefined ? null : parsed;
}

// Back returns to the row that the reader left by, at the same height in the window.
const unsortedItems = new Map(lists.map((list) => [list.id, [...list.items]]));
const topOf = (node) => node.getBoundingClientRect().top;

function rememberRow(control) {
  const list = control.closest("section")?.id, items = unsortedItems.get(list) ?? [];
  const distance = (item) => {
    const {top, bottom} = item.node.getBoundingClientRect();
    return Math.max(top - topOf(control), topOf(control) - bottom, 0);
  };
  const [item] = items.filter((each) => each.node?.isConnected).sort((a, b) => distance(a) - distance(b));
  try {
    history.replaceState(item ? {list, index: items.indexOf(item), top: topOf(item.node)} : null, "");
  } catch {
    // Safari has had too many changes. Back then goes by the address alone.
  }
}

function followAddress(row) {
  const {kind, name} = readAddress();
  search.value = kind === "search" ? name ?? "" : "";
  setQuery(search.value);
  view.targets = targetsOf(kind, name);
  view.leftAt = row && unsortedItems.get(row.list)?.[row.index];
  openClasses.clear();
  if (kind === "class") view.targets.forEach((entry) => openClasses.add(entry));
  drawLists();
  if (view.leftAt?.node?.isConnected) {
    focusOn(view.leftAt.node);
    scrollBy(0, topOf(view.leftAt.node) - row.top);
  } else if (view.targets.length) {
    // Of several with this name, the first in its list.
    const node = find(".target");
    focusOn(node);
    node.scrollIntoView();
  } else if (kind !== "search" && name) {
    setMessage(`This report has no ${kind} ${name}.`);
    scrollTo(0, 0);
  } else {
    const section = sections.find((candidate) => candidate.id === kind && !candidate.hidden);
    if (section) section.scrollIntoView();
    else scrollTo(0, 0);
  }
}

function setUpAddresses() {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => followAddress(history.state));
  addEventListener("click", (event) => {
    const control = event.target.closest("a, button.title");
    if (control?.hash === location.hash) followAddress();
    else if (control) rememberRow(control);
  }, {capture: true});
  search.oninput = () => {
    // All the keys of one search make one entry in the history.
    setAddress(addressOf("search", search.value), readAddress().kind !== "search");
    setQuery(search.value);
    view.targets = [];
    view.leftAt = null;
    drawLists();
    scrollTo(0, 0);
  };
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  };
}

// The header's height depends on how its links wrap.
function keepClearOfHeader() {
  const covered = () => (getComputedStyle(header).position === "sticky" ? header.offsetHeight : 0) + 8;
  const pad = () => { document.documentElement.style.scrollPaddingTop = `${covered()}px`; };
  pad();
  new ResizeObserver(pad).observe(header);
  // Not every browser heeds the padding when it moves the focus.
  find("main").addEventListener("focusin", (event) => {
    const overlap = covered() - event.target.getBoundingClientRect().top;
    if (overlap > 0 && event.target.matches(":focus-visible")) scrollBy(0, -overlap);
  });
}

function setUpTheme() {
  const button = find("#theme"), system = matchMedia("(prefers-color-scheme: dark)");
  const apply = (isDark) => {
    button.setAttribute("aria-pressed", isDark);
    document.documentElement.classList.toggle("dark", isDark);
  };
  apply(system.matches);
  system.onchange = () => apply(system.matches);
  button.onclick = () => apply(button.getAttribute("aria-pressed") !== "true");
}

function setUpPrinting() {
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      find("#limits").open = view.isPrinting = type === "beforeprint";
      drawLists();
    });
  }
}

function drawFrame() {
  for (const list of lists) {
    if (list.columns) find(`#${list.id} thead`).append(tableHead(list.columns, list.title));
    const entry = find(`nav [href="#${list.id}"]`);
    if (entry) entry.hidden = !list.items.length && !list.empty;
  }
  sortClasses(classColumns[0], false);
  sortClasses(classColumns.find((column) => column.value === categoryCount), true);
}

setUpTheme();
drawSummary();
drawFrame();
keepClearOfHeader();
setUpAddresses();
setUpPrinting();
followAddress(history.state);
