// The sections that list things: searched, and drawn a page at a time to keep the document small.
//
// A list has an id, its items and these functions:
//   render(item)   its node or nodes
//   names(item)    what it is called; a search ranks these first
//   words(item)    what else a search may find it by
//   heading(item)  optional: {key, render}; neighbours with one key share one heading
//   empty()        optional: what to say if there are no items
// A table also has `columns`, and a list that others follow may have a smaller first `pageSize`.

const PAGE_SIZE = 100;
const lists = [];
const view = {query: "", targets: [], leftAt: null, isPrinting: false};

const folded = (text) => text.normalize().toLowerCase();
const [SAME_NAME, SAME_BUT_CASE, SAME_WORD, NAME_BEGINS, CONTAINS, NO_MATCH] = [0, 1, 2, 3, 4, 5];

function rankOf(list, item) {
  item.terms ??= {names: list.names(item).filter(Boolean).map(folded),
                  words: list.words(item).filter(Boolean).map(folded)};
  const {names, words} = item.terms, query = view.foldedQuery;
  if (names.includes(query)) return list.names(item).includes(view.query) ? SAME_NAME : SAME_BUT_CASE;
  const own = list.rank?.(item) ?? NO_MATCH;
  if (words.includes(query)) return Math.min(own, SAME_WORD);
  if (names.some((name) => name.startsWith(query))) return Math.min(own, NAME_BEGINS);
  const contains = (term) => term.includes(query);
  return names.some(contains) || words.some(contains) ? Math.min(own, CONTAINS) : own;
}

// The items that match the search, the best first, and how good the best is.
function matches(list) {
  if (!view.query) {
    // Several with the name in the address may be pages apart, so they are listed alone.
    const targets = view.targets.length > 1 && !view.isPrinting
      ? list.items.filter((item) => view.targets.includes(item)) : [];
    return [targets.length > 1 ? targets : list.items, NO_MATCH];
  }
  const ranks = group(list.items, (item) => rankOf(list, item));
  ranks.delete(NO_MATCH);
  const order = [...ranks.keys()].sort();
  return [order.flatMap((rank) => ranks.get(rank)), order[0] ?? NO_MATCH];
}

function focusOn(node) {
  const target = node.querySelector("button") ?? Object.assign(node, {tabIndex: -1});
  target.focus({preventScroll: true});
  node.scrollIntoView({block: "nearest"});
}

// Draws items[start] to items[end - 1], and buttons for those before and after.
function drawItems(list, items, start, end) {
  const wide = (node) => (list.columns ? wideRow(list.columns, node) : node);
  const more = (text, newStart, newEnd, next) => {
    const button = element("button", "more", text);
    button.onclick = () => {
      drawItems(list, items, newStart, newEnd);
      focusOn(items[next].node);
    };
    return wide(button);
  };
  const nodes = document.createDocumentFragment();
  if (start > 0)
    nodes.append(more(`Show earlier (${number(start)} left)`, start - PAGE_SIZE, end, start - 1));
  let lastKey;
  for (const item of items.slice(start, end)) {
    const heading = list.heading?.(item);
    if (heading && heading.key !== lastKey) nodes.append(wide(heading.render()));
    lastKey = heading?.key;
    const rendered = [list.render(item)].flat().filter(Boolean);
    item.node = rendered[0];
    item.node.classList.add("item");
    item.node.classList.toggle("target", view.targets.includes(item));
    nodes.append(...rendered);
  }
  if (end < items.length)
    nodes.append(more(`Show more (${number(items.length - end)} left)`, start, end + PAGE_SIZE, end));
  if (!list.items.length && list.empty) nodes.append(wide(element("p", "empty", list.empty())));
  find(`#${list.id} .list`).replaceChildren(nodes);
}

// Returns the rank of the best match.
function drawList(list) {
  const [items, best] = matches(list), section = find(`#${list.id}`);
  section.hidden = !items.length && (Boolean(view.query) || !list.empty);
  section.querySelector("h2 .count").textContent =
    (view.query || items !== list.items ? `${number(items.length)} of ` : "") + number(list.items.length);
  const place = Math.max(0, items.indexOf(items.includes(view.leftAt) ? view.leftAt : view.targets[0]));
  const start = place - (place % PAGE_SIZE);
  const size = (!view.query && !view.targets.length && place < list.pageSize && list.pageSize) || PAGE_SIZE;
  if (view.isPrinting) drawItems(list, items, 0, items.length);
  else drawItems(list, items, start, start + size);
  return best;
}
