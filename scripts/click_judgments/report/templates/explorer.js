// Searching, sorting and opening queries. The address names the open query, and the history entry
// holds the controls and the place, so that a link, Back and reload all show the same view.
const MOST_MATCHES = 50;
const CONTROLS = { search: "", sort: "listed", rows: "grade" };
const alphabet = new Intl.Collator();
const ORDERS = {
  listed: (a, b) => a.place - b.place,
  gain: (a, b) => (b.gain ?? -1) - (a.gain ?? -1),
  ranking: (a, b) => (a.ranking ?? 101) - (b.ranking ?? 101),
  ungraded: (a, b) => b.documents - b.grades - (a.documents - a.grades),
  text: (a, b) => alphabet.compare(a.text, b.text),
};
let matches = [];
let chosen;
let drawing = Promise.resolve();

// Drawing waits for unpacking, so each change takes its turn, and keys act on what they follow.
const inTurn = (change) => (drawing = drawing.then(change, change));
const terms = () => loosely(byId("search").value).split(/\s+/).filter(Boolean);
const hasAll = (wanted) => (text) => wanted.every((term) => text.includes(term));

// As page.py's query_link.
const linkTo = ({ text, source, context }) => `#${new URLSearchParams({ query: text, source, context })}`;

const linked = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// Undefined if the address names no query, and null if this file lacks the one that it names.
function linkedQuery() {
  const { query, source = "clicks", context = "all" } = linked();
  if (query === undefined) return undefined;
  const alike = queries.filter((q) => q.searchable === loosely(query) && q.source === source && q.context === context);
  return alike.find((q) => q.text === query) ?? alike[0] ?? null;
}

function matchLink(query, note) {
  const notes = [about(query), note, !query.isDetailed && "evidence left out"].filter(Boolean).join(" · ");
  const link = element("a", "", element("bdi", "", query.text), element("small", "", notes));
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    inTurn(() => choose(query, { isPreview: false }).then(focusRows));
  });
  return Object.assign(link, { href: linkTo(query) });
}

async function listMatches() {
  const wanted = terms();
  const [whole, isSought] = [wanted.join(" "), hasAll(wanted)];
  const names = wanted.length ? await allDocumentNames() : [];
  const [exact, partial, byDocument] = [[], [], []];
  for (const query of queries) {
    if (isSought(query.searchable)) (query.searchable === whole ? exact : partial).push(query);
    else if (names[query.place]?.some((name) => isSought(`${query.searchable} ${name}`))) byDocument.push(query);
  }
  const found = [exact, partial, byDocument].flatMap((part) => part.sort(ORDERS[byId("sort").value]));
  const byText = exact.length + partial.length;
  matches = found.slice(0, MOST_MATCHES);
  byId("found").textContent =
    found.length > MOST_MATCHES ? `The first ${MOST_MATCHES} of ${count(found.length)}` : `${found.length} found`;
  byId("matches").replaceChildren(...matches.map((query, line) => matchLink(query, line >= byText && "has the document")));
}

async function show(query) {
  chosen = query;
  const line = matches.indexOf(query);
  const list = byId("matches");
  // The list is one stop for Tab.
  [...list.children].forEach((link, at) => {
    link.ariaCurrent = at === line;
    link.tabIndex = at === Math.max(line, 0) ? 0 : -1;
  });
  if (line >= 0) {
    const { offsetTop, offsetHeight } = list.children[line];
    list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
  }
  const absent = query === null ? [element("p", "nothing", "The query of this link is not in this report.")] : [];
  const { doc_id } = linked();
  const isSought = ({ id, title }) => (doc_id ? id === doc_id : hasAll(terms())(`${query.searchable} ${namesOf(id, title)}`));
  byId("evidence").replaceChildren(...(query ? await evidenceView(query, byId("rows").value, isSought) : absent));
}

// Typing and the arrow keys preview queries. A row of previews takes one step of Back.
function choose(query, { isPreview }) {
  const controls = Object.fromEntries(Object.keys(CONTROLS).map((id) => [id, byId(id).value]));
  const link = query ? linkTo(query) : "#queries";
  const isSameStep = history.state?.isPreview ? isPreview || link === location.hash : !isPreview && link === location.hash;
  history[isSameStep ? "replaceState" : "pushState"]({ controls, isPreview }, "", link);
  return show(query);
}

function focusRows() {
  (byId("evidence").querySelector("details[open] > summary") ?? byId("evidence")).focus();
}

const folds = () => [...document.querySelectorAll("details")];

// The browser would put the page back before the rows are drawn, and so in the wrong place.
function keepPlace() {
  history.replaceState({ ...history.state, top: scrollY, open: folds().map((fold) => fold.open) }, "");
}

async function showAddress({ state }) {
  // A link to a section keeps the open query.
  const name = location.hash.slice(1);
  if (chosen && !state && byId(name)) history.replaceState(null, "", `${linkTo(chosen)}&section=${name}`);
  for (const [id, value] of Object.entries(state?.controls ?? CONTROLS)) byId(id).value = value;
  const query = linkedQuery();
  await listMatches();
  await show(query === undefined ? matches[0] : query);
  const { section, doc_id } = linked();
  if (state?.open) {
    folds().forEach((fold, at) => (fold.open = state.open[at]));
    scrollTo(0, state.top);
  } else if (section || query === undefined) {
    byId(section ?? name)?.scrollIntoView();
  } else {
    byId("evidence").focus({ preventScroll: true });
    byId("evidence").scrollIntoView();
    if (doc_id) byId("evidence").querySelector("[open]")?.scrollIntoView({ block: "nearest" });
  }
}

async function step(by, isInList) {
  const line = matches.indexOf(chosen) + by;
  if (!matches[line]) return;
  await choose(matches[line], { isPreview: true });
  if (isInList) byId("matches").children[line].focus();
}

function onKey(event) {
  const isInList = event.currentTarget.id === "matches";
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing || !(by || (event.key === "Enter" && !isInList))) return;
  event.preventDefault();
  inTurn(() => (by ? step(by, isInList) : choose(chosen, { isPreview: false }).then(focusRows)));
}

const search = () => inTurn(() => listMatches().then(() => choose(matches[0], { isPreview: true })));
byId("search").addEventListener("input", search);
byId("sort").addEventListener("change", search);
byId("rows").addEventListener("change", () => inTurn(() => choose(chosen, { isPreview: true })));
for (const id of ["search", "matches"]) byId(id).addEventListener("keydown", onKey);
// A browser leaves a focused element where it is if any of it shows, even with the rest under the menu.
addEventListener("focusin", ({ target }) => {
  if (target.matches("main :focus-visible:not(#evidence)")) target.scrollIntoView({ block: "nearest" });
});
history.scrollRestoration = "manual";
for (const name of ["scrollend", "click", "beforeunload"]) addEventListener(name, () => inTurn(keepPlace));
addEventListener("popstate", (event) => inTurn(() => showAddress(event)));
inTurn(() => showAddress(history));
