// The top of the page. Each figure here is the length of a list below, or is a command's own.

const PROCESSES_NAMED = 8, IMAGES_NAMED = 6;

function launchSentence(process, steps) {
  const [loads, initializers] = ["load", "initializer"].map((kind) => countOfKind(steps, kind));
  const what = count(loads, "+load method") + (initializers ? ` and ${count(initializers, "initializer")}` : "");
  const isSingular = loads === 1 && !initializers;
  return `${hasSeveralProcesses ? `In ${process}, ` : ""}${what} ${isSingular ? "runs" : "run"} before main.`;
}

const tracedNotes = (Array.isArray(trace?.notes) ? trace.notes : [])
  .map((note) => `In the traced run, ${note}.`);
const isTraceCutShort = trace && (Boolean(trace.signal) || trace.complete === false ||
                                  allSteps.some((step) => step.traced?.finished === false));

function traceSentence() {
  const total = trace.before_main_microseconds;
  return [`${isTraceCutShort ? "As far as it got, the" : "The"} trace`,
          hasSeveralProcesses && ` of ${trace.process}`,
          ` measured ${duration(launchTimeOf(timedSteps))} in`,
          trace.has_initializers ? " +load methods and initializers" : " +load methods",
          " before main",
          typeof total === "number" && `, and ${duration(total)} with the mapping of images`,
          trace.has_initializers ? "." : ". It has no times for initializers."];
}

function predictionSentence() {
  const names = data.images.slice(0, IMAGES_NAMED).map((image) => searchLink(image.name));
  const unnamed = data.images.length - names.length;
  const last = unnamed ? link("#images", `${number(unnamed)} more`) : names.pop();
  return ["There is no executable, so this predicts a link of ",
          separated([names.length && separated(names), last], " and "), "."];
}

function verdicts() {
  const steps = group(launchSteps, (step) => step.process), open = check.findings.length;
  const unnamed = data.processes.length - PROCESSES_NAMED;
  let findings = `${count(open, "finding needs", "findings need")} a look.`;
  if (!open) findings = setAside.length || data.unread.length ? "No findings are open." : "The checks found nothing.";
  return [
    data.predicted && predictionSentence(),
    ...data.processes.slice(0, PROCESSES_NAMED).map((name) => launchSentence(name, steps.get(name) ?? [])),
    unnamed > 0 && link("#owners", count(unnamed, "more process is", "more processes are"), " listed below."),
    trace && traceSentence(),
    separated([findings, setAside.length && setAside], " "),
    changes && [link("#changes", "Since the baseline"), `: ${changes.summary}.`,
                changes.not_compared.length && ` Not compared: ${listOfParts(changes.not_compared)}.`],
  ].filter(Boolean);
}

// What must be known before any figure is believed.
function warnings() {
  return [
    isTraceCutShort && separated(["The trace is incomplete, and so are its times.", ...tracedNotes], " "),
    trace?.exit_status && !isTraceCutShort && `The traced program failed, with status ${trace.exit_status}.`,
    trace?.differing && `The trace seems to be of another build: ${
      count(trace.differing, "step is", "steps are")} in only one of the two.`,
    data.unread.length && `${count(data.unread.length, "file", "files")} could not be read, so there may be more than is shown.`,
  ].filter(Boolean);
}

function tiles() {
  const classes = data.classes, defined = classes.filter((entry) => entry.defined).length;
  const atLaunch = data.swizzles.filter((swizzle) => swizzle.at_launch).length;
  const processes = hasSeveralProcesses && `in ${data.processes.length} processes`;
  return [
    ["launch", countOfKind(launchSteps, "load"), "+load method", "+load methods", processes],
    ["launch", countOfKind(launchSteps, "initializer"), "initializer", "initializers", processes],
    ["swizzles", data.swizzles.length, "swizzle", "swizzles",
     data.swizzles.length && `${number(atLaunch)} at launch`],
    ["findings", check.findings.length, "finding", "findings"],
    ["classes", classes.length, "class", "classes",
     defined < classes.length && `${number(defined)} defined here, ${number(classes.length - defined)} only extended`],
    ["classes", classes.filter((entry) => entry.realized).length, "class realized at launch",
     "classes realized at launch", "besides those that the steps use"],
    ["images", sum(data.images, (image) => image.categories), "category", "categories",
     "besides any already merged"],
    ["images", data.images.length, "image", "images"],
  ].map(([section, value, one, many, remark]) => element("li", "card", link(`#${section}`,
    element("strong", "", number(value)), " ", element("span", "", value === 1 ? one : many)),
    remark && element("small", "quiet", remark)));
}

function drawSummary() {
  document.title = find("#title").textContent = `${spellOutControls(data.title)} at launch`;
  find("#warnings").append(...warnings().map((text) => element("p", "card", text)));
  find("#verdict").append(...verdicts().map((text) => element("p", "", text)));
  find("#figures").append(...tiles());
  const notes = new Set([...check.notes, ...(changes?.notes ?? []), ...tracedNotes]);
  find("#limits").hidden = !notes.size;
  find("#limits summary").textContent = `What this report did not see or had to assume (${notes.size})`;
  for (const note of notes) find("#limits ul").append(element("li", "", note));
  if (changes) find("#changes .lead").append(element("span", "", coverageText()));
  find("#findings .lead").append(element("span", "", check.ignored.length && ["Ignored: ", ignoredRules, "."]));
  find("#footer").textContent = `Made by quince ${data.version} from the ${data.architecture} code.`;
}
