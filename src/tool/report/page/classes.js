// The table of classes, each of which opens to its categories, and the table of images.

addTargets("class", data.classes, (entry) => [entry.name, entry.display_name]);
const ownTier = (entry) => (entry.seen ? entry.tiers.at(-1) : null);
const tierName = (entry, tier) => shownName(entry) + (tier.category ? `(${tier.category})` : "");
const categoryCount = (entry) => sum(entry.tiers, (tier) => (tier.category ? 1 : 0));

const classColumns = [
  {title: "Class", value: shownName},
  {title: "Superclass", value: (entry) => entry.superclass ?? "",
   render: (entry) => entry.superclass && linkTo("class", entry.superclass)},
  {title: "Owner", value: (entry) => ownTier(entry)?.owner ?? "not seen",
   render: (entry) => (entry.seen ? searchLink(ownTier(entry).owner) : "not seen")},
  {title: "Realized", value: (entry) => (entry.realized ? "at launch" : entry.seen ? "on use" : "")},
  {title: "Categories", value: categoryCount, isNumeric: true},
  {title: "Methods", value: (entry) => sum(entry.tiers, (tier) => tier.methods.length), isNumeric: true},
];

// How well a method, such as "-name", answers a search such as "-[UIView name]".
function methodRank(tier, method) {
  const {sign, selector, category} = view.method;
  if (sign && method[0] !== sign) return NO_MATCH;
  if (category !== undefined && folded(tier.category ?? "") !== category) return NO_MATCH;
  const name = folded(method.slice(1));
  return name === selector ? SAME_NAME : name.startsWith(selector) ? NAME_BEGINS : NO_MATCH;
}

function rankByMethod(entry) {
  if (!view.method || !entry.terms.names.includes(view.method.className)) return NO_MATCH;
  return entry.tiers.reduce((best, tier) => tier.methods.reduce(
    (least, method) => Math.min(least, methodRank(tier, method)), best), NO_MATCH);
}

function renderMethod(entry, tier, method, isShadowed) {
  const name = `${method[0]}[${entry.name} ${method.slice(1)}]`;
  const [finding] = findingsByName.get(name) ?? [];
  let node = finding ? linkTo("finding", findingName(finding), method) : linkTo("swizzle", name, method);
  if (method === "+load")
    node = linkTo("load", `+[${entry.name}${tier.category ? `(${tier.category})` : ""} load]`, method);
  const isSought = view.method ? methodRank(tier, method) === SAME_NAME
                               : [method, method.slice(1)].map(folded).includes(view.foldedQuery);
  if (isSought) node = element("mark", "", node);
  return isShadowed ? element("span", "", element("del", "", node), quiet("(shadowed)")) : node;
}

function renderStack(entry) {
  const seen = new Set();
  const isShadowed = (method) => seen.has(method) ? method !== "+load" : !seen.add(method);
  return element("ol", "stack",
    entry.tiers.map((tier) => element("li", "",
      element("strong", "", mono(tierName(entry, tier))),
      quiet(placeOf(tier), tier.into && `, merged into ${tier.into}`),
      element("div", "methods",
              tier.methods.map((method) => renderMethod(entry, tier, method, isShadowed(method)))))),
    !entry.seen && element("li", "", mono(shownName(entry)), quiet("is in an image that was not seen")));
}

const openClasses = new Set();

function renderClass(entry) {
  const button = element("button", "title", mono(shownName(entry)));
  const hasNamesake = targetsOf("class", entry.name).length > 1;
  const row = tableRow(classColumns, [
    [button, hasNamesake && quiet(inProcess(entry.process))],
    ...classColumns.slice(1).map((column) => column.render?.(entry) ?? String(column.value(entry)))]);
  const isSought = view.query && rankByMethod(entry) !== NO_MATCH;
  const open = () => wideRow(classColumns, renderStack(entry));
  let stack = (openClasses.has(entry) || isSought) && open();
  button.setAttribute("aria-expanded", Boolean(stack));
  button.onclick = () => {
    if (stack) stack.remove();
    stack = !stack && open();
    if (stack) row.after(stack);
    openClasses[stack ? "add" : "delete"](entry);
    button.setAttribute("aria-expanded", Boolean(stack));
    setAddress(stack ? addressOf("class", entry.name)
                     : view.query ? addressOf("search", view.query) : "#classes", true);
  };
  return [row, stack];
}

function sortClasses(column, isDescending) {
  const collator = new Intl.Collator("en", {numeric: true});
  const compare = column.isNumeric ? (a, b) => a - b : collator.compare;
  for (const entry of data.classes) entry.sortKey = column.value(entry);
  data.classes.sort((a, b) => (isDescending ? -1 : 1) * compare(a.sortKey, b.sortKey));
  find("#classes thead").querySelectorAll("th").forEach((heading, index) => {
    if (classColumns[index] !== column) heading.removeAttribute("aria-sort");
    else heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
  });
}

function sortButton(column) {
  const button = element("button", "", column.title);
  button.onclick = () => {
    const order = button.parentNode.getAttribute("aria-sort");
    sortClasses(column, order ? order === "ascending" : Boolean(column.isNumeric));
    drawList(classList);
  };
  return button;
}

const classList = {
  id: "classes", items: data.classes, columns: classColumns, title: sortButton,
  // Swift code names a class without its module.
  names: (entry) => [entry.name, entry.display_name, entry.display_name?.split(".").at(-1)],
  words: (entry) => entry.tiers.flatMap((tier) => [
    tier.category, tier.category && tierName(entry, tier), tier.owner, tier.image, ...tier.methods,
    ...tier.methods.map((method) => method.slice(1))]),
  rank: rankByMethod, render: renderClass,
  empty: () => "These files define no class, and extend none.",
};
lists.push(classList);

const imageColumns = [
  {title: "Image"},
  ...Object.entries({fixups: "Fixups", classes: "Classes", categories: "Categories",
                     selectors: "Selectors", swift_conformances: "Swift conformances",
                     initializers: "Initializers"})
    .map(([key, title]) => ({key, title, isNumeric: true})),
];
lists.push({
  id: "images", items: data.images, columns: imageColumns,
  names: (image) => [image.name], words: () => [],
  render: (image) => tableRow(imageColumns, imageColumns.map(
    ({key}) => (key ? number(image[key]) : searchLink(image.name)))),
});
