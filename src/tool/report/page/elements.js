"use strict";
// Small pieces of the page. Everything from the binary enters it through element(), as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const find = (selector) => document.querySelector(selector);
const hasSeveralProcesses = data.processes.length > 1;

const spellOutControls = (text) =>
  text.replace(/[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
               (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

const swiftNames = new Map(Object.entries(data.swift_names));
const readable = (text) =>
  spellOutControls(text.replace(/_Tt\w+/g, (name) => swiftNames.get(name) ?? name));

// Children may be nested in arrays, and those that are false are left out.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat(Infinity))
    if (child) node.append(typeof child === "string" ? readable(child) : child);
  return node;
}

// A line never ends after a method's sign, and a long word breaks between its parts.
const LONG_WORD = 24;
const withBreaks = (word) => word.replace(/[a-z](?=[A-Z(_])|[:.](?=\w)/g, "$& ").split(" ")
  .map((part, index) => [index && element("wbr"), part]);

function mono(text) {
  const [, start, rest] = readable(text).match(/^([-+]\[?.)?(.*)$/su);
  return element("span", "name", start && element("span", "sign", start),
                 rest.split(/( )/).map((word) => (word.length < LONG_WORD ? word : withBreaks(word))));
}

const quiet = (...children) => element("span", "quiet", " ", children);
const tag = (kind, text = kind) => element("span", `tag ${kind}`, text);
const link = (href, ...children) => Object.assign(element("a", "", children), {href});
const separated = (items, separator = ", ") =>
  items.filter(Boolean).flatMap((item, index) => (index ? [separator, item] : [item]));

const number = (value) => value.toLocaleString("en");
const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;
const sum = (items, measure) => items.reduce((total, item) => total + measure(item), 0);
const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);
const shownName = (entry) => entry.display_name ?? entry.name;
const sourceOf = (entry) => entry.file && (entry.line ? `${entry.file}:${entry.line}` : entry.file);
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

// A row of a table. On a narrow screen its cells flow as text, each with its column's title.
function tableRow(columns, cells) {
  return element("tr", "", cells.map((content, index) => {
    const cell = element("td", columns[index].isNumeric ? "numeric" : "", content);
    if (index) cell.dataset.title = columns[index].title;
    return cell;
  }));
}

const wideRow = (columns, content) =>
  element("tr", "wide", Object.assign(element("td", "", content), {colSpan: columns.length}));

const tableHead = (columns, content = (column) => column.title) =>
  element("tr", "", columns.map((column) => Object.assign(
    element("th", column.isNumeric ? "numeric" : "", content(column)), {scope: "col"})));
