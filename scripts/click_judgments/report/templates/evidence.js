// One query's rows. Every value enters the page as a text node.
function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function about(query) {
  return [
    query.source === "citations" && "citations",
    query.context !== "all" && query.context,
    `${count(query.requests)} ${query.source === "clicks" ? "searches" : "answers"}`,
    `${count(query.grades)} of ${count(query.documents)} graded`,
    query.ranking !== null && `ranking ${(query.ranking / 100).toFixed(2)}`,
    query.gain && `${count(query.gain)} to gain`,
  ].filter(Boolean).join(" · ");
}

function shareBar(pair, source) {
  if (pair.grade === null) return element("small", "share", pair.reason.replaceAll("_", " "));
  const fill = element("span", `fill grade-${pair.grade}`);
  fill.style.width = `${pair.share}%`;
  const ticks = (grading.calibrated.includes(source) ? [] : grading.cutoffs).map((cutoff) => {
    const tick = element("span", "tick");
    tick.style.left = `${100 * cutoff}%`;
    return tick;
  });
  return Object.assign(element("span", "share bar", fill, ...ticks), { role: "img", ariaLabel: `${pair.share}% of the best` });
}

function address(pair) {
  const text = element("bdi", "", pair.url);
  const link = pair.is_link ? Object.assign(element("a", "", text), { href: pair.url, rel: "noreferrer" }) : text;
  return element("p", "address", link);
}

const columnsOf = (query) => ["Position", "Shown", "Examined", query.source === "clicks" ? "Satisfied" : "Cited", "Human"];

// Fills in the script of explanation.py, and leaves out each step that lacks a figure.
function reasoning(pair, source) {
  const figure = (_, name, digits) => pair[name]?.toLocaleString("en", { minimumFractionDigits: digits });
  return grading.scripts[source][pair.reason ?? ""]
    .map((step) => step.replace(/{(\w+):,\.(\d)f}/g, figure).replace(" 1 times", " once"))
    .filter((step) => !step.includes("undefined"));
}

function pairRow(pair, query) {
  const [gist, ...steps] = reasoning(pair, query.source);
  if (pair.human !== null) steps.push(`${grading.raters} graded it ${pair.human}.`);
  if (grading.unpublished.includes(query.source)) {
    steps.push(`The version in use has ${pair.published === null ? "no grade" : `grade ${pair.published}`} for it.`);
  }
  const values = [pair.mean_position.toFixed(1), count(pair.impressions), count(Math.round(pair.examinations)), count(pair.satisfied_clicks), pair.human ?? "–"];
  const summary = element(
    "summary", "pair",
    element("span", `grade grade-${pair.grade}`, pair.grade ?? "–"),
    element("span", "given", element("bdi", "", pair.title || pair.id), pair.title ? element("small", "id", element("bdi", "", pair.id)) : ""),
    shareBar(pair, query.source),
    ...columnsOf(query).map((name, column) => element("span", "n", element("small", "label", `${name} `), values[column])),
  );
  const list = element("ol", "", ...steps.map((step) => element("li", "", step)));
  return element("details", "", summary, element("p", "gist", gist), list, pair.url ? address(pair) : "");
}

// A link lands far below the verdict, so any but a good one is said again beside the grades.
function warning(source) {
  const verdict = byId(`verdict-${source}`);
  return verdict.matches(".good") ? "" : Object.assign(verdict.cloneNode(true), { id: "warning" });
}

// The first row that `isSought` accepts is opened, or else the first of all.
async function evidenceView(query, order, isSought) {
  const opening = [element("h3", "given", element("bdi", "", query.text)), warning(query.source), element("p", "note", `${about(query)}. Open a row for its reasoning.`)];
  if (!query.isDetailed) {
    return [...opening, element("p", "nothing", "Its evidence did not fit in this file. judgments show prints it.")];
  }
  const pairs = await evidenceOf(query);
  if (order === "position") pairs.sort((a, b) => a.mean_position - b.mean_position);
  const rows = pairs.map((pair) => pairRow(pair, query));
  rows[Math.max(0, pairs.findIndex(isSought))].open = true;
  const headings = element(
    "div", "pair headings",
    element("span", "", "Grade"), element("span", "", "Document"), element("span", "share", "Of the best"),
    ...columnsOf(query).map((name) => element("span", "n", name)),
  );
  headings.ariaHidden = true;
  const rest = query.documents - pairs.length;
  return [...opening, headings, ...rows, rest ? element("p", "note", `And ${count(rest)} more: see judgments show.`) : ""];
}
