"use strict";
// Everything from the binary enters the page through element(), as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const find = (selector) => document.querySelector(selector);
const hasSeveralProcesses = data.processes.length > 1;
const PAGE_SIZE = 100; // Long lists grow by this many, which keeps the page small and quick.

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const spellOutControls = (text) =>
  text.replace(/[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
               (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
const mono = (text) => element("span", "name", spellOutControls(text));
const quiet = (text) => element("span", "quiet", " ", spellOutControls(text));
const tag = (kind, text = kind) => element("span", `tag ${kind}`, text);
const number = (value) => value.toLocaleString("en");
const count = (value, one, many) => `${number(value)} ${value === 1 ? one : many}`;
const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);
const duration = (microseconds) =>
  microseconds < 1000 ? `${microseconds.toFixed(1)} \xb5s` : `${(microseconds / 1000).toFixed(2)} ms`;

function group(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Fills a container with the first page of items, and a button that adds the next.
function showPaged(container, items, render, wrap = (button) => button, start = 0) {
  const nodes = items.slice(start, start + PAGE_SIZE).map(render);
  container.append(...nodes);
  const left = items.length - start - nodes.length;
  if (left > 0) {
    const button = element("button", "more", `Show more (${number(left)} left)`);
    const holder = wrap(button);
    button.onclick = () => {
      holder.remove();
      const [first] = showPaged(container, items, render, wrap, start + PAGE_SIZE);
      const target = first.querySelector("button") || Object.assign(first, {tabIndex: -1});
      target.focus();
    };
    container.append(holder);
  }
  return nodes;
}

let query = "";

// Empties a section, and returns its list and the items that match the search.
function beginSection(id, items, textOf) {
  const shown = !query ? items : items.filter(
    (item) => (item.searchText ??= textOf(item).toLowerCase()).includes(query));
  find(`#${id} .count`).textContent =
    query ? `${number(shown.length)} of ${number(items.length)}` : number(items.length);
  const list = find(`#${id} .list`);
  list.replaceChildren();
  return [list, shown];
}

// Gives each +load its number, and with a trace its time. What only the trace has, such as a
// plug-in's +load, goes last.
function prepareLoads() {
  const steps = data.loads.map((load) => ({...load}));
  const waiting = group(steps.filter((step) => step.process === data.processes[0]),
                        (step) => step.name);
  let start = 0;
  for (const timed of data.trace || []) {
    let step = waiting.get(timed.name)?.shift();
    if (!step) {
      step = {name: timed.name, image: String(timed.image ?? ""), process: data.processes[0],
              isOnlyTraced: true};
      steps.push(step);
    }
    Object.assign(step, {start, microseconds: timed.microseconds});
    start += timed.microseconds;
  }
  for (const members of group(steps, (step) => step.process).values())
    members.forEach((step, index) => { step.number = index + 1; });
  return [steps, start];
}
const [steps, totalTime] = prepareLoads();

function renderStep(step) {
  const isMerged = step.origin && !step.category && step.origin !== step.class;
  const row = element("div", data.trace ? "step timed" : "step",
    element("span", "number", String(step.number)),
    element("span", "", mono(step.name), isMerged && quiet(`merged from ${step.origin}`),
            step.isOnlyTraced && tag("note", "only in the trace")));
  if (step.microseconds !== undefined) {
    const bar = element("div", "bar");
    const share = (time) => `${totalTime ? (100 * time) / totalTime : 0}%`;
    Object.assign(bar.style, {marginLeft: share(step.start), width: share(step.microseconds)});
    row.append(element("div", "track", bar), element("span", "time", duration(step.microseconds)));
  } else if (data.trace) {
    row.append(element("span", "quiet", "not in the trace"));
  }
  return row;
}

// Consecutive steps in one image make one card.
function renderLaunch() {
  const [list, shown] = beginSection("launch", steps,
                                     (step) => `${step.name} ${step.origin ?? ""} ${step.image}`);
  const runs = [];
  for (const step of shown) {
    const last = runs.at(-1)?.[0];
    if (last?.image === step.image && last.process === step.process) runs.at(-1).push(step);
    else runs.push([step]);
  }
  showPaged(list, runs, (run) => {
    const time = sum(run, (step) => step.microseconds ?? 0);
    const facts = [count(run.length, "+load method", "+load methods"), time > 0 && duration(time),
                   hasSeveralProcesses && `in the process ${run[0].process}`];
    const card = element("div", "card",
      element("h3", "", mono(fileName(run[0].image)), element("span", "count", " ",
              spellOutControls(facts.filter(Boolean).join(", ")))));
    showPaged(card, run, renderStep);
    return card;
  });
  if (!steps.length) list.append(element("p", "card", "No +load method runs in these files."));
}

const findingKey = (finding) => JSON.stringify([finding.rule, finding.name, finding.process]);
const newFindings = new Set((data.changes?.added.findings ?? []).map(findingKey));

function renderFinding(finding) {
  const side = (className, heading, definitions) => element("div", className,
    element("h4", "", heading),
    definitions.map((definition) => element("div", "", mono(definition.name),
      definition.name !== fileName(definition.image) && quiet(fileName(definition.image)))));
  const [winner, ...shadowed] = finding.definitions;
  return element("article", "card",
    element("h3", "", tag(finding.severity), mono(finding.name),
            newFindings.has(findingKey(finding)) && tag("added", "new")),
    element("p", "quiet", spellOutControls(
      `${data.rules[finding.rule]} (${finding.rule}), in ${fileName(finding.image)}`)),
    winner && element("div", "versus",
      side("winner", finding.settled ? "Winner" : "Likely winner", [winner]),
      side("shadowed", "Shadowed", shadowed)),
    element("p", "", spellOutControls(finding.reason)),
    element("p", "", element("strong", "", "What to do: "), spellOutControls(finding.advice)));
}

function renderFindings() {
  const [list, shown] = beginSection("findings", data.findings, (finding) =>
    [finding.name, finding.rule, finding.image, finding.winner, ...finding.shadowed].join(" "));
  showPaged(list, shown, renderFinding);
  if (!data.findings.length) list.append(element("p", "card good", "No findings."));
}

const changeRows = !data.changes ? [] : [
  ...["added", "removed"].flatMap((kind) => [
    ...data.changes[kind].loads.map((load) => ({kind, name: load.name, what: "+load method"})),
    ...data.changes[kind].findings.map((finding) => ({kind, name: finding.name, what: finding.rule})),
    ...data.changes[kind].categories.map(
      (category) => ({kind, name: `${category.class}(${category.name})`, what: "category"})),
  ]),
  ...data.changes.moved.map(
    (load) => ({kind: "moved", name: load.name, what: `was ${load.was}; merging only`})),
];

function renderChanges() {
  const [list, shown] = beginSection("changes", changeRows, (row) => `${row.name} ${row.what}`);
  const card = element("div", "card", !shown.length && (query ? "None match." : "Nothing changed."));
  showPaged(card, shown, (row) => element("div", "", tag(row.kind), mono(row.name), quiet(row.what)));
  list.append(card);
}

const columns = [
  {title: "Class", value: (entry) => entry.name},
  {title: "Superclass", value: (entry) => entry.superclass ?? ""},
  {title: "Image", value: (entry) => entry.image ?? "not seen"},
  {title: "Realized", value: (entry) => (entry.realized ? "at launch" : entry.image ? "on use" : "")},
  {title: "Categories", value: (entry) => sum(entry.tiers, (tier) => (tier.category ? 1 : 0)),
   isNumeric: true},
  {title: "Methods", value: (entry) => sum(entry.tiers, (tier) => tier.methods.length),
   isNumeric: true},
];

function renderStack(entry) {
  const seen = new Set();
  const renderMethod = (method) => {
    const isShadowed = seen.has(method) && method !== "+load";
    seen.add(method);
    return isShadowed ? element("span", "", element("del", "", mono(method)), quiet("(shadowed)"))
                      : mono(method);
  };
  return element("ol", "stack",
    entry.tiers.map((tier) => element("li", "",
      element("strong", "", mono(tier.category ? `${entry.name}(${tier.category})` : entry.name)),
      quiet(tier.image + (tier.into ? `, merged into ${tier.into}` : "")),
      element("div", "methods", tier.methods.map(renderMethod)))),
    !entry.image && element("li", "", mono(entry.name), quiet("is in an image that was not seen")));
}

function renderClass(entry) {
  const button = element("button", "", mono(entry.name));
  const row = element("tr", "", element("td", "", button, hasSeveralProcesses && quiet(entry.process)),
    columns.slice(1).map((column) => element("td", "", spellOutControls(String(column.value(entry))))));
  let opened = null;
  button.setAttribute("aria-expanded", false);
  button.onclick = () => {
    opened?.remove();
    opened = opened ? null : wideRow(renderStack(entry));
    if (opened) row.after(opened);
    button.setAttribute("aria-expanded", Boolean(opened));
  };
  return row;
}

const wideRow = (content) =>
  element("tr", "", Object.assign(element("td", "", content), {colSpan: columns.length}));

function renderClasses() {
  const [list, shown] = beginSection("classes", data.classes, (entry) =>
    [entry.name, entry.image, ...entry.tiers.map(
      (tier) => `${entry.name}(${tier.category}) ${tier.methods.join(" ")}`)].join(" "));
  showPaged(list, shown, renderClass, wideRow);
}

function sortClasses(column, isDescending) {
  const collator = new Intl.Collator("en", {numeric: true});
  const compare = column.isNumeric ? (a, b) => a - b : collator.compare;
  for (const entry of data.classes) entry.sortKey = column.value(entry);
  data.classes.sort((a, b) => (isDescending ? -1 : 1) * compare(a.sortKey, b.sortKey));
  for (const other of columns) other.heading.removeAttribute("aria-sort");
  column.heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
}

function renderHeadings() {
  for (const column of columns) {
    const button = element("button", "", column.title);
    column.heading = Object.assign(element("th", "", button), {scope: "col"});
    button.onclick = () => {
      const order = column.heading.getAttribute("aria-sort");
      sortClasses(column, order ? order === "ascending" : Boolean(column.isNumeric));
      renderClasses();
    };
    find("#classes thead tr").append(column.heading);
  }
  sortClasses(columns[0], false);
  sortClasses(columns[4], true);
}

function renderSummary() {
  document.title = find("#title").textContent = `${spellOutControls(data.title)} at launch`;
  const loads = data.loads.filter((load) => load.process === data.processes[0]).length;
  const own = data.classes.filter((entry) => entry.image && entry.process === data.processes[0]);
  const added = data.changes?.added;
  find("#verdict").textContent = [
    `${count(loads, "+load method runs", "+load methods run")} before main` +
      (data.trace ? `, and the trace measured ${duration(totalTime)} in +load.` : "."),
    data.findings.length ? `${count(data.findings.length, "finding needs", "findings need")} a look.`
                         : "The checks found nothing.",
    added && `New since the baseline: ${count(added.loads.length, "+load method", "+load methods")}` +
      ` and ${count(added.findings.length, "finding", "findings")}.`,
  ].filter(Boolean).join(" ");
  const kind = data.predicted ? "object" : "image";
  const figures = [
    [loads, "+load method", "+load methods"],
    [data.findings.length, "finding", "findings"],
    [own.length, "class", "classes"],
    [own.filter((entry) => entry.realized).length, "realized at launch", "realized at launch"],
    [data.categories.length + data.folded.length, "category", "categories"],
    [new Set(data.images.map((image) => image.image)).size, kind, `${kind}s`],
  ];
  find("#figures").append(...figures.map(([value, one, many]) => element("div", "card",
    element("dt", "", value === 1 ? one : many), element("dd", "", number(value)))));
  find("#limits").hidden = !data.notes.length;
  find("#limits summary").textContent =
    `What this report did not see or had to assume (${data.notes.length})`;
  find("#limits ul").append(...data.notes.map((note) => element("li", "", spellOutControls(note))));
  find("#changes").hidden = find("#changes-link").hidden = !data.changes;
  if (data.trace) find("#trace-lead").textContent = "Bars show the traced times, end to end.";
  find("#footer").textContent = `Made by quince ${data.version} from the ${data.architecture} code.`;
}

function renderLists() {
  renderChanges();
  renderLaunch();
  renderFindings();
  renderClasses();
}

function setUpControls() {
  const search = find("#search"), theme = find("#theme");
  search.oninput = () => {
    query = search.value.trim().toLowerCase();
    renderLists();
  };
  document.onkeydown = (event) => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  };
  theme.setAttribute("aria-pressed", matchMedia("(prefers-color-scheme: dark)").matches);
  theme.onclick = () => {
    const isDark = theme.getAttribute("aria-pressed") !== "true";
    theme.setAttribute("aria-pressed", isDark);
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
  };
}

renderSummary();
renderHeadings();
renderLists();
setUpControls();
