// One grade in plain steps, from impressions to cut-off.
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
