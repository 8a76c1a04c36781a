// The queries and their evidence, as explorer.py packs them.
const byId = (id) => document.getElementById(id);
const { index, blocks, blockQueries } = JSON.parse(byId("query-data").textContent);
const grading = JSON.parse(byId("grading").textContent);
const WORDS = {
  clicks: { asked: "searches", shown: "Shown", hits: "satisfied clicks", column: "Satisfied" },
  citations: { asked: "answers", shown: "Given to the agent", hits: "citations", column: "Cited" },
};

const loosely = (text) => text.normalize("NFKC").toLowerCase();
const count = (value) => value.toLocaleString("en");
const percent = (share) => `${+(share * 100).toFixed(1)}%`;

const queries = index.map(([text, requests, grades, documents, gain, ranking, isCited, context = "all"], place) => {
  const source = isCited ? "citations" : "clicks";
  const isDetailed = place < blocks.length * blockQueries;
  const [searchable, words] = [loosely(text), WORDS[source]];
  return { place, text, searchable, requests, grades, documents, gain, ranking, source, context, isDetailed, words };
});

function unpack(block) {
  const bytes = Uint8Array.from(atob(block), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function evidenceOf({ place }) {
  const [divisor, rows] = (await unpack(blocks[Math.floor(place / blockQueries)]))[place % blockQueries];
  return { divisor, pairs: rows.map(asPair) };
}

// The order is that of sql/evidence.sql.
function asPair([id, grade, human, published, shown, clicks, hits, position, looks, trusted, rest, described]) {
  const pair = { id, human, published, shown, clicks, hits, position, looks, trusted, ...described };
  if (typeof grade === "string") return { ...pair, grade: null, reason: grade, evidence: rest[0] };
  const [share, score, relevance, low, high, known, bounces, estimated, sole, successes, blend] = rest;
  return { ...pair, grade, share, score, relevance, low, high, known, bounces, estimated, sole, successes, blend };
}

const namesOf = (id, title) => loosely(`${id} ${title ?? ""}`);
let documentNames;

// For each query that has its evidence here, its documents' names. Unpacked at the first search.
function allDocumentNames() {
  const inBlock = async (block) =>
    (await unpack(block)).map(([, rows]) => rows.map((row) => namesOf(row[0], row.at(-1)?.title)));
  return (documentNames ??= Promise.all(blocks.map(inBlock)).then((found) => found.flat()));
}
