// What the page shows follows from its address: #class=NAME, #finding=RULE:NAME, #load=NAME,
// #initializer=NAME, #swizzle=NAME, #search=TEXT, or the id of a section.

// Colons stay as they are, so that an address can be read.
const addressOf = (kind, name) => `#${kind}=${encodeURIComponent(name).replaceAll("%3A", ":")}`;

function readAddress() {
  const [, kind, encoded] = location.hash.match(/^#?([^=]*)(?:=(.*))?$/s);
  try {
    return {kind, name: encoded && decodeURIComponent(encoded)};
  } catch {
    return {kind, name: encoded}; // Someone typed a lone %.
  }
}

// Records what the reader has done, without drawing anything.
function setAddress(address, isNewEntry) {
  clearTimeout(setAddress.retry);
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Safari allows only so many changes a second.
    setAddress.retry = setTimeout(setAddress, 1000, address, isNewEntry);
  }
}

// For each kind, the items that a name leads to.
const targets = new Map();

function addTargets(kind, items, namesOf) {
  const known = targets.get(kind) ?? targets.set(kind, new Map()).get(kind);
  for (const item of items)
    for (const name of new Set(namesOf(item)))
      if (name) (known.get(name) ?? known.set(name, []).get(name)).push(item);
}

const targetsOf = (kind, name) => targets.get(kind)?.get(name) ?? [];

// A link if the page has that item, and otherwise plain text.
const linkTo = (kind, name, text = name) =>
  targetsOf(kind, name).length ? link(addressOf(kind, name), mono(text)) : mono(text);

const searchLink = (text) => link(addressOf("search", text), text);

// The owner, then the image if that is another.
function placeOf(entry) {
  const image = fileName(entry.image);
  if (entry.owner === image) return searchLink(image);
  return image.startsWith(`${entry.owner}(`) ? link(addressOf("search", entry.owner), image)
                                             : [searchLink(entry.owner), " in ", searchLink(image)];
}

// Takes "-[Person(Chat) greet]", "Person(Chat)" or "Person". A search may leave parts of it out.
function parseName(name) {
  const method = name.match(/^([-+]?)\[\s*([^\s\]]*)\s*([^\s\]]*)\s*\]?$/);
  const [, className, category] = (method ? method[2] : name).match(/^([^(]*)(?:\((.*?)\)?)?$/s);
  return {className, category, sign: method?.[1], selector: method?.[3]};
}

// A name that leads to its class.
const classLink = (entry) => linkTo("class", parseName(entry.name).className, shownName(entry));
