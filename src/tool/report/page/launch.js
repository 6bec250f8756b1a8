// What runs before main, whose it is, how long it took, and what is swizzled.

const trace = data.trace;
const processIndex = new Map(data.processes.map((name, index) => [name, index]));
const inProcess = (process) => hasSeveralProcesses && `in the process ${process}`;

const predictedSteps = [
  ...data.loads.map((step) => ({...step, kind: "load"})),
  ...data.initializers.map((step) => ({...step, kind: "initializer"})),
].sort((a, b) => processIndex.get(a.process) - processIndex.get(b.process) || a.position - b.position);
const onlyTracedSteps = (trace?.only_traced ?? []).map((step) => (
  {...step, kind: step.part === "loads" ? "load" : "initializer", process: trace.process}));
const allSteps = [...predictedSteps, ...onlyTracedSteps];
const launchSteps = predictedSteps.filter((step) => step.at_launch);
for (const step of allSteps)
  if (step.name === "<unnamed>" && step.address) step.display_name = `<unnamed at ${step.address}>`;

// A step can run inside another, which opened its image. Its time is then part of that one's.
function timeLaunchSteps() {
  const timed = allSteps.filter((step) => step.traced?.after_main === false &&
                                          step.traced.microseconds !== null);
  const startOf = (step) => Number(step.traced.start_microseconds);
  const threadEnds = new Map();
  for (const step of timed.sort((a, b) => startOf(a) - startOf(b) || 0)) {
    if (startOf(step) < threadEnds.get(step.traced.thread)) continue;
    step.launchTime = step.traced.microseconds;
    threadEnds.set(step.traced.thread, startOf(step) + step.launchTime);
  }
  return timed;
}
const timedSteps = timeLaunchSteps();
const launchTimeOf = (steps) => sum(steps, (step) => step.launchTime ?? 0);
const longestTime = timedSteps.reduce((most, step) => Math.max(most, step.traced.microseconds), 0);

const writtenName = (step) => step.origin && `+[${step.origin} load]`;
const stepNames = (step) => [step.name, step.display_name, step.symbol, writtenName(step)];
for (const kind of ["load", "initializer"])
  addTargets(kind, allSteps.filter((step) => step.kind === kind), stepNames);
addTargets("swizzle", data.swizzles, (swizzle) => [swizzle.name, swizzle.display_name]);

const stepLink = (step) =>
  linkTo(step.kind, step.kind === "load" ? step.name : shownName(step), shownName(step));
const functionLink = (name) =>
  linkTo(targetsOf("load", name).length ? "load" : "initializer", name);

function renderTime(step) {
  if (step.process !== trace?.process) return null;
  const event = step.traced;
  if (!event) return element("span", "time quiet", "not in the trace");
  if (event.microseconds === null) return element("span", "time quiet", "not timed");
  const time = element("span", "time", event.finished === false && "over ", duration(event.microseconds));
  if (event.after_main) return time;
  const bar = element("div", "bar");
  bar.style.width = `${longestTime ? (100 * event.microseconds) / longestTime : 0}%`;
  return [element("div", "track", bar), time];
}

function renderEffects(step) {
  if (step.does === undefined) return null;
  if (!step.does) return "its code cannot be read";
  // The summary names the first few of these, which become links.
  const swizzles = new Set(step.does.swizzles), classes = new Set(step.does.messages);
  return step.does.summary.split(/([-+]\[[^\]]*\]|[^\s,;]+)/).map((word) => {
    if (swizzles.has(word)) return linkTo("swizzle", word);
    return classes.has(word) ? linkTo("class", word) : word;
  });
}

function renderStep(step, position, ...remarks) {
  const isMerged = step.origin && !step.category && step.origin !== step.class;
  const details = separated([
    ...remarks,
    isMerged && `merged from ${step.origin}`,
    sourceOf(step),
    renderEffects(step),
    targetsOf("class", step.class).length && link(addressOf("class", step.class), "its class"),
  ], "; ");
  return element("div", "step",
    element("span", "number", position && String(position)),
    element("div", "", element("span", "title", stepLink(step)),
            step.kind === "initializer" && tag("plain", "initializer"),
            step.traced?.finished === false && tag("error", "did not finish"),
            step.traced?.after_main && tag("plain", "after main"),
            !step.at_launch && step.traced?.after_main === false && tag("warning", "before main"),
            element("div", "details quiet", details)),
    renderTime(step));
}

const stepSearch = {names: stepNames,
                    words: (step) => [step.kind === "load" ? "+load" : step.kind, step.class,
                                      step.origin, step.owner, fileName(step.image)]};
const stepHeading = (step) => ({
  key: JSON.stringify([step.process, step.owner, step.image]),
  render: () => element("h3", "", placeOf(step), quiet(inProcess(step.process))),
});

function listOwners() {
  const owners = [...group(launchSteps, (step) => JSON.stringify([step.process, step.owner])).values()]
    .map((steps) => ({name: steps[0].owner, process: steps[0].process, steps, time: launchTimeOf(steps)}));
  return owners.sort((a, b) => processIndex.get(a.process) - processIndex.get(b.process) ||
                               b.time - a.time || b.steps.length - a.steps.length);
}
const countOfKind = (steps, kind) => steps.filter((step) => step.kind === kind).length;
const launchSwizzles = group(data.swizzles.filter((swizzle) => swizzle.at_launch),
                             (swizzle) => JSON.stringify([swizzle.process, swizzle.owner]));
const ownerColumns = [
  {title: "Owner", value: (owner) => [searchLink(owner.name), quiet(inProcess(owner.process))]},
  {title: "+load methods", value: (owner) => number(countOfKind(owner.steps, "load")), isNumeric: true},
  {title: "Initializers", value: (owner) => number(countOfKind(owner.steps, "initializer")),
   isNumeric: true},
  {title: "Swizzles at launch", isNumeric: true,
   value: (owner) => number(launchSwizzles.get(JSON.stringify([owner.process, owner.name]))?.length ?? 0)},
  trace && {title: "Time", isNumeric: true,
            value: (owner) => (owner.steps.some((step) => "launchTime" in step) ? duration(owner.time)
                                                                                : "not timed")},
].filter(Boolean);

lists.push({
  id: "owners", items: listOwners(), columns: ownerColumns,
  names: (owner) => [owner.name],
  words: (owner) => owner.steps.map((step) => fileName(step.image)),
  render: (owner) => tableRow(ownerColumns, ownerColumns.map((column) => column.value(owner))),
  empty: () => "No +load method or initializer of these files runs before main.",
});

// These rows repeat those of the running order, so a search leaves them out.
const SLOWEST_COUNT = 10;
lists.push({
  id: "slowest", names: () => [], words: () => [],
  items: [...timedSteps].sort((a, b) => b.traced.microseconds - a.traced.microseconds)
    .slice(0, SLOWEST_COUNT).map((step) => ({step})),
  render: ({step}) => renderStep(step, null, placeOf(step)),
});

lists.push({
  id: "launch", items: launchSteps, ...stepSearch, heading: stepHeading,
  render: (step) => renderStep(step, step.position),
});

lists.push({
  id: "later", ...stepSearch, heading: stepHeading,
  items: allSteps.filter((step) => !step.at_launch),
  render: (step) => renderStep(step, null, step.part && "only in the trace"),
});

function swizzleHeading(swizzle) {
  const origin = swizzle.reached_from;
  const when = !origin ? "later" : swizzle.at_launch ? "at launch" : "when its image is opened";
  return {
    key: JSON.stringify([swizzle.process, swizzle.owner, origin]),
    render: () => element("h3", "", searchLink(swizzle.owner), tag(swizzle.at_launch ? "warning" : "plain", when),
      quiet(separated([origin && ["from ", functionLink(origin)], inProcess(swizzle.process)]))),
  };
}

lists.push({
  id: "swizzles", items: data.swizzles, heading: swizzleHeading, pageSize: 20,
  names: (swizzle) => [swizzle.name, swizzle.display_name],
  words: (swizzle) => [swizzle.class, swizzle.selector, swizzle.by, swizzle.owner, fileName(swizzle.image)],
  render: (swizzle) => element("div", "line",
    element("span", "title", linkTo("swizzle", swizzle.name, shownName(swizzle))),
    quiet(separated([
      swizzle.by !== swizzle.reached_from && ["by ", functionLink(swizzle.by)],
      sourceOf(swizzle),
      swizzle.other_classes && "also on a class that is computed",
      ...findingLinks(swizzle.name),
      targetsOf("class", swizzle.class).length && link(addressOf("class", swizzle.class), "its class"),
    ], "; "))),
  empty: () => (data.complete ? "No code in these files was found to swizzle."
                              : "None was found, but not all of the code could be read."),
});
