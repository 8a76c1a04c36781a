// The searchable view of queries. Every value enters the page as a text node.
const byId = (id) => document.getElementById(id);
const { index, blocks, blockQueries } = JSON.parse(byId("query-data").textContent);
const grading = JSON.parse(byId("grading").textContent);
const MOST_MATCHES = 50;
const WORDS = {
  clicks: { asked: "searches", shown: "Shown", hits: "satisfied clicks", column: "Satisfied" },
  citations: { asked: "answers", shown: "Given to the agent", hits: "citations", column: "Cited" },
};

const loosely = (text) => text.normalize("NFKC").toLowerCase();
const count = (value) => value.toLocaleString("en");
const percent = (share) => `${+(share * 100).toFixed(1)}%`;
const searchable = index.map(([text]) => loosely(text));
let chosen;

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function queryAt(place) {
  const [text, requests, grades, documents, isCited, context = "all"] = index[place];
  const source = isCited ? "citations" : "clicks";
  const isDetailed = place < blocks.length * blockQueries;
  const about = [
    ...(context === "all" ? [] : [context]),
    `${count(requests)} ${WORDS[source].asked}`,
    `${count(grades)} of ${count(documents)} graded`,
  ].join(" · ");
  return { text, source, documents, isDetailed, about, words: WORDS[source] };
}

async function evidenceAt(place) {
  const bytes = Uint8Array.from(atob(blocks[Math.floor(place / blockQueries)]), (c) => c.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [divisor, rows] = (await new Response(unpacked).json())[place % blockQueries];
  return { divisor, pairs: rows.map(asPair) };
}

// The order is that of sql/evidence.sql.
function asPair([id, grade, human, published, shown, clicks, hits, position, looks, trusted, rest]) {
  const pair = { id, human, published, shown, clicks, hits, position, looks, trusted };
  if (typeof grade === "string") return { ...pair, grade: null, reason: grade, evidence: rest[0] };
  const [share, score, relevance, low, high, known, bounces, estimated, sole, successes, blend] = rest;
  return { ...pair, grade, share, score, relevance, low, high, known, bounces, estimated, sole, successes, blend };
}

function whyWithheld(pair, words) {
  return {
    too_little_evidence:
      `A good result would have earned ${pair.evidence} ${words.hits} from those. ` +
      `A grade takes ${grading.minEvidence}, and a score.`,
    too_few_users: `A grade takes ${grading.minUsers} different users.`,
  }[pair.reason] ?? `${grading.withheld[pair.reason]}.`;
}

function estimate(pair) {
  const lessTrust = pair.trusted ? ", less the part owed to first place alone" : "";
  return [
    `Clicked ${count(pair.clicks)} times. A bounce would have shown for about ${count(pair.known)} of those, ` +
      `and ${count(pair.bounces)} did. So about ${count(pair.estimated)} clicks satisfied.`,
    `Over those examinations${lessTrust}, that is a score of ${pair.score}.`,
  ];
}

function plainScore(pair, words) {
  const ofClicks = words === WORDS.clicks ? ` (of ${count(pair.clicks)} clicks)` : "";
  const lessTrust = pair.trusted ? `, less ${pair.trusted} owed to first place alone,` : "";
  const name = grading.score === "relevance" ? "relevance with successes weighted" : grading.score;
  return [
    `${count(pair.hits)} ${words.hits}${ofClicks}${lessTrust} over those examinations ` +
      `give a relevance of ${pair.relevance} (${pair.low} to ${pair.high}).`,
    ...(pair.score === pair.relevance ? [] : [`The score that is graded, ${name}, is ${pair.score}.`]),
  ];
}

function cut(grade, cutoffs, shown) {
  const [from, to] = [cutoffs[grade - 1], cutoffs[grade]];
  const range = [grade > 0 && `at least ${shown(from)}`, grade < 3 && `under ${shown(to)}`].filter(Boolean);
  return `${range.join(" and ")}, so grade ${grade}.`;
}

function weighing(pair, { weights, cutoffs }) {
  const terms = grading.signals.map(([name, words]) => `${weights[name].toFixed(2)} times ${words}`);
  return [
    `Human grades chose these weights: ${weights.intercept.toFixed(2)}, plus ${terms.join(", plus ")}.`,
    `With ${count(pair.sole)} sole clicks and ${count(pair.successes)} successes, that comes to ${pair.blend}: ` +
      cut(pair.grade, cutoffs, (cutoff) => cutoff.toFixed(3)),
  ];
}

const fitFor = (source) => (source === "clicks" ? grading.fit : null);

function reasoning(pair, { source, words }, scale) {
  const steps = [
    `${words.shown} ${count(pair.shown)} times, at position ${pair.position} on average. ` +
      `By the position curve, that is ${count(pair.looks)} examinations.`,
  ];
  if (pair.grade === null) return [...steps, whyWithheld(pair, words), "So the grade is withheld."];
  steps.push(...(grading.score === "auto" && source === "clicks" ? estimate(pair) : plainScore(pair, words)));
  const share = `That is ${pair.share}% of ${scale}`;
  if (fitFor(source)) return [...steps, `${share}.`, ...weighing(pair, fitFor(source))];
  return [...steps, `${share}: ${cut(pair.grade, grading.cutoffs, percent)}`];
}

function shareBar(pair, source) {
  if (pair.grade === null) return element("small", "share", pair.reason.replaceAll("_", " "));
  const fill = element("span", `fill grade-${pair.grade}`);
  fill.style.width = `${pair.share}%`;
  const ticks = (fitFor(source) ? [] : grading.cutoffs).map((cutoff) => {
    const tick = element("span", "tick");
    tick.style.left = percent(cutoff);
    return tick;
  });
  return element("span", "share bar", fill, ...ticks);
}

function pairRow(pair, query, scale) {
  const steps = reasoning(pair, query, scale);
  if (pair.human !== null) steps.push(`${grading.raters} graded it ${pair.human}.`);
  if (grading.unpublished.includes(query.source)) {
    steps.push(`The version in use has ${pair.published === null ? "no grade" : `grade ${pair.published}`} for it.`);
  }
  const summary = element(
    "summary", "pair",
    element("span", `grade grade-${pair.grade}`, pair.grade ?? "–"),
    element("bdi", "given", pair.id),
    shareBar(pair, query.source),
    ...[count(pair.shown), count(Math.round(pair.looks)), count(pair.hits), pair.human ?? "–"]
      .map((value) => element("span", "n", value)),
  );
  return element("details", "", summary, element("ol", "", ...steps.map((step) => element("li", "", step))));
}

async function evidenceView(place, query) {
  if (!query.isDetailed) {
    return [element("p", "nothing", "Its evidence did not fit in this file. judgments show prints it.")];
  }
  const { divisor, pairs } = await evidenceAt(place);
  const scale = divisor === null ? "the query's best"
    : pairs.some((pair) => pair.share >= 100) ? `the query's best, ${divisor}`
    : `${divisor}, the least that a query is measured against`;
  const rows = pairs.map((pair) => pairRow(pair, query, scale));
  rows[0].open = true;
  const headings = element(
    "div", "pair headings",
    element("span", "", "Grade"), element("span", "", "Document"), element("span", "share", "Share of the best"),
    ...["Shown", "Examined", query.words.column, "Human"].map((name) => element("span", "n", name)),
  );
  const rest = query.documents - pairs.length;
  return [headings, ...rows, rest ? element("p", "note", `And ${count(rest)} more: see judgments show.`) : ""];
}

async function show(place) {
  chosen = place;
  for (const button of byId("matches").children) button.ariaPressed = +button.value === place;
  if (place === undefined) return byId("evidence").replaceChildren();
  const query = queryAt(place);
  const view = await evidenceView(place, query);
  if (chosen !== place) return;
  byId("evidence").replaceChildren(
    element("h3", "given", element("bdi", "", query.text)),
    element("p", "note", `From ${query.source} · ${query.about}. Open a row for its reasoning.`),
    ...view,
  );
}

function matchButton(place) {
  const query = queryAt(place);
  const about = query.about + (query.isDetailed ? "" : " · evidence left out");
  const button = element("button", "", element("bdi", "", query.text), element("small", "", about));
  return Object.assign(button, { value: place, onclick: () => show(place) });
}

function search() {
  const terms = loosely(byId("search").value).split(/\s+/).filter(Boolean);
  const whole = terms.join(" ");
  const [exact, partial] = [[], []];
  searchable.forEach((text, place) => {
    if (terms.every((term) => text.includes(term))) (text === whole ? exact : partial).push(place);
  });
  const found = exact.concat(partial);
  byId("found").textContent =
    found.length > MOST_MATCHES ? `The first ${MOST_MATCHES} of ${count(found.length)}` : `${found.length} found`;
  byId("matches").replaceChildren(...found.slice(0, MOST_MATCHES).map(matchButton));
  show(found[0]);
}

byId("search").addEventListener("input", search);
search();
