// The findings of `quince check`, and the changes of `quince diff`.

const {check, changes} = data;
const findingName = (finding) => `${finding.rule}:${finding.name}`;
const findingKey = (finding) => JSON.stringify([finding.rule, finding.name, finding.process]);
const allFindings = [...check.findings, ...check.accepted];
const findingsByName = group(allFindings, (finding) => finding.name);
addTargets("finding", allFindings,
           (finding) => [findingName(finding), `${finding.rule}:${shownName(finding)}`]);

const findingLinks = (name) => (findingsByName.get(name) ?? []).map(
  (finding) => link(addressOf("finding", findingName(finding)), finding.rule));

const changedFindings = new Map((changes?.added.findings ?? []).map(
  (finding) => [findingKey(finding), finding]));
const changeKind = (finding) => (finding.was ? "changed" : "added");

// Every owner that takes part. The finding itself names only the last that swizzles.
const swizzlersOf = (finding) => (finding.rule !== "swizzle-clash" ? [] :
  targetsOf("swizzle", finding.name).filter((swizzle) => swizzle.process === finding.process));
const partiesTo = (finding) => [...finding.definitions, ...swizzlersOf(finding), finding];

function renderDefinition(definition) {
  const image = fileName(definition.image);
  return element("div", "", classLink(definition), definition.name !== image &&
                 quiet(separated([placeOf(definition), sourceOf(definition)])));
}

function renderContest(finding) {
  const [winner, ...shadowed] = finding.definitions;
  const side = (className, heading, definitions) =>
    element("div", className, element("h4", "", heading), definitions.map(renderDefinition));
  return winner && element("div", "versus",
    side("winner", finding.settled ? "Winner" : "Likely winner", [winner]),
    shadowed.length && side("shadowed", "Shadowed", shadowed));
}

function howItChanged(finding) {
  const [was, now] = [finding.was.definitions, finding.definitions];
  const label = (definition) => `${shownName(definition)} in ${definition.owner}`;
  return [was[0] && now[0] && (label(was[0]) === label(now[0])
            ? `the winner is still ${label(now[0])}`
            : `the winner was ${label(was[0])}, and is now ${label(now[0])}`),
          was.length !== now.length && `${was.length} definitions became ${now.length}`]
    .filter(Boolean).join("; ");
}

function renderFinding(finding) {
  const change = changedFindings.get(findingKey(finding));
  const title = [
    tag(finding.severity),
    element("span", "title", linkTo("finding", findingName(finding), shownName(finding))),
    change && tag(changeKind(change), change.was ? "changed" : "new")];
  const className = parseName(finding.name).className;
  const body = [
    element("p", "quiet", separated([
      `${data.rules[finding.rule]} (${finding.rule})`, placeOf(finding), sourceOf(finding),
      inProcess(finding.process),
      targetsOf("class", className).length && link(addressOf("class", className), "its class"),
      targetsOf("swizzle", finding.name).length &&
        link(addressOf("swizzle", finding.name), "its swizzles")], "; ")),
    renderContest(finding),
    change?.was && element("p", "", element("strong", "", "Since the baseline: "), howItChanged(change), "."),
    element("p", "", finding.reason),
    finding.accepted_because
      ? element("p", "", element("strong", "", "Accepted because: "), finding.accepted_because)
      : element("p", "", element("strong", "", "What to do: "), finding.advice)];
  if (!sharesCause(finding)) return element("article", "card", element("h3", "", title), body);
  const owners = separated([...new Set(partiesTo(finding).map((entry) => entry.owner))]);
  const details = element("details", "card", element("summary", "", title, quiet(owners)), body);
  details.open = view.isPrinting || view.targets.includes(finding) || view.leftAt === finding;
  return details;
}

// Findings with one cause stand together under it, each folded to a line.
const causes = group(check.findings, (finding) => finding.cause ?? finding);
const sharesCause = (finding) => !finding.accepted_because && causes.get(finding.cause)?.length > 1;
const causeHeading = (finding) => sharesCause(finding) && {
  key: finding.cause,
  render: () => element("div", "cause",
    element("h3", "", finding.cause, quiet(count(causes.get(finding.cause).length, "finding"))),
    element("p", "", element("strong", "", "What to do: "), causes.get(finding.cause)[0].advice)),
};

const findingSearch = {
  names: (finding) => [finding.name, finding.display_name],
  words: (finding) => [finding.rule, parseName(shownName(finding)).className,
                       parseName(finding.name).selector,
                       ...partiesTo(finding).flatMap(
                         (entry) => [entry.name, entry.display_name, entry.owner, fileName(entry.image)])],
};

const ignoredRules = separated(check.ignored.map(
  (entry) => `${entry.rule} (${count(entry.count, "finding")})`));
const setAside = separated([
  ignoredRules.length && ["Ignored: ", ignoredRules, "."],
  check.accepted.length && [link("#accepted", count(check.accepted.length, "finding is", "findings are"),
                                 " accepted"), "."],
  check.stale.length && `${count(check.stale.length, "acceptance is", "acceptances are")} stale: ${
    check.stale.map(findingName).join(", ")}.`,
], " ");

lists.push({
  id: "findings", items: [...causes.values()].flat(), ...findingSearch,
  heading: causeHeading, render: renderFinding,
  empty: () => (setAside.length || data.unread.length ? "No other findings in what was checked."
                                                      : "No findings."),
});
lists.push({id: "accepted", items: check.accepted, ...findingSearch, render: renderFinding});

const partWords = {loads: "+load methods"};
const listOfParts = (parts) => parts.map((part) => partWords[part] ?? part).join(", ");

function coverageText() {
  const lacking = [listOfParts(changes.not_compared)];
  if (changes.compared.includes("findings") && changes.rules_not_compared.length)
    lacking.push(`findings of ${changes.rules_not_compared.join(", ")}`);
  const text = lacking.filter(Boolean).join("; ");
  return [`Compared: ${listOfParts(changes.compared) || "nothing"}.`,
          text && ` Not compared, since the baseline does not cover them: ${text}.`,
          changes.set_aside && ` Nor could it have held ${
            count(changes.set_aside, "finding or +load method", "findings or +load methods")}.`];
}

function changeLink(row) {
  if (row.rule) return linkTo("finding", findingName(row), shownName(row));
  const kind = {"+load methods": "load", Initializers: "initializer", Swizzles: "swizzle"}[row.section];
  return kind && row.kind !== "removed" ? linkTo(kind, row.name, shownName(row)) : classLink(row);
}

function listChanges() {
  const asRow = (finding, kind, remark) => ({
    ...finding, section: kind === "accepted" ? "Accepted" : "Findings", kind, place: finding.owner,
    remark: [finding.rule, remark].filter(Boolean).join("; ")});
  return [
    ...changes.rows,
    ...changes.added.findings.map(
      (finding) => asRow(finding, changeKind(finding), finding.was && howItChanged(finding))),
    ...changes.accepted.map((finding) => asRow(finding, "accepted", finding.accepted_because)),
  ];
}

if (changes) lists.push({
  id: "changes", items: listChanges(),
  names: (row) => [row.name, row.display_name],
  words: (row) => [parseName(shownName(row)).className, ...row.place.split(" in "), row.remark],
  heading: (row) => ({key: row.section, render: () => element("h3", "", row.section)}),
  render: (row) => element("div", "line", tag(row.kind), element("span", "title", changeLink(row)),
                           quiet(separated([row.place, row.remark], "; "))),
  empty: () => "Nothing changed in the parts that were compared.",
});
