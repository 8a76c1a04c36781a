// The queries and their evidence, as explorer.py packs them.
const byId = (id) => document.getElementById(id);
const { index, blocks, blockQueries } = JSON.parse(byId("query-data").textContent);
const grading = JSON.parse(byId("grading").textContent);

const loosely = (text) => text.normalize("NFKC").toLowerCase();
const count = (value) => value.toLocaleString("en");

const queries = index.map(([text, requests, grades, documents, gain, ranking, isCited, context = "all"], place) => {
  const source = isCited ? "citations" : "clicks";
  const isDetailed = place < blocks.length * blockQueries;
  return { place, text, searchable: loosely(text), requests, grades, documents, gain, ranking, source, context, isDetailed };
});

function unpack(block) {
  const bytes = Uint8Array.from(atob(block), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function evidenceOf({ place }) {
  return (await unpack(blocks[Math.floor(place / blockQueries)]))[place % blockQueries].map(asPair);
}

// The order is that of sql/evidence.sql, and the names are the blanks of explanation.py.
const FIGURES = `impressions satisfied_clicks mean_position examinations needed clicks trusted share plain_score
  stayed bounces adjusted score`.split(/\s+/);

function asPair([id, grade, human, published, figures, described]) {
  const outcome = typeof grade === "string" ? { grade: null, reason: grade } : { grade };
  const named = Object.fromEntries(FIGURES.map((name, place) => [name, figures[place]]));
  return { id, human, published, ...outcome, ...named, ...described };
}

const namesOf = (id, title) => loosely(`${id} ${title ?? ""}`);
let documentNames;

// For each query that has its evidence here, its documents' names. Unpacked at the first search.
function allDocumentNames() {
  const inBlock = async (block) =>
    (await unpack(block)).map((rows) => rows.map((row) => namesOf(row[0], row.at(-1)?.title)));
  return (documentNames ??= Promise.all(blocks.map(inBlock)).then((found) => found.flat()));
}
