import json

import pytest

from staging import json_lines, refusals, rendered, save, stage

WORKBENCH = {
    "name": "list",
    "type": "IMPORT_JUDGMENT",
    "judgmentRatings": [
        {
            "query": "workbench",
            "ratings": [{"docId": "007", "rating": "3.000"}, {"docId": "7", "rating": "0.500"}],
        },
        {"query": "workbench unrated", "ratings": []},
    ],
}
FILES = {
    "plain.csv": "query;doc_id;grade;rater\nplain;007;2,5;ann\nplain;7;;ann\nTotal;;12\n",
    "lines.jsonl": json_lines({"query": "lines", "doc_id": 7, "grade": 1, "rater": "bo"}),
    "case.csv": "query,docid,rating\ncase,007,3.0\ncase unrated\n",
    "detailed.csv": "Case Name,Query Text,Doc ID,Doc Position,Rating\nc,detailed,7,1,2\n",
    "book.csv": "query,docid,Ann Lee,Unknown\nbook,007,1.0,\nbook,7,3.0,2.0\n",
    "workbench.json": json.dumps(WORKBENCH, indent=2),
    "qrels.txt": "51 0 007 2\n51\tQ0\t7\t0\n99 0 d 1\n",
}
TOPICS = {
    "topics.tsv": "51\ttax & law\n",
    "topics.jsonl": json_lines({"_id": "51", "text": "tax & law"}),
    "topics.txt": "<top>\n<num> Number: 051\n<title> Topic: tax & law\n\n<desc> More\n</top>\n",
    "topics.xml": '<topics>\n<topic number="51">\n<query>tax &amp; law</query>\n</topic></topics>',
}
GRADES = "select query, doc_id, grade, rater from judgments__stg_human_grades where fault is null"


def test_every_format_in_one_glob(warehouse):
    for name, text in FILES.items():
        save(warehouse.folder / "grades" / name, text)
    topics = save(warehouse.folder / "topics.tsv", TOPICS["topics.tsv"])
    warehouse.run(
        "stg_human_grades",
        impressions="unread.csv",
        human_grades=warehouse.folder / "grades/*",
        topics=topics,
    )
    assert warehouse.tuples(GRADES + " order by all") == [
        ("book", "007", 1, "Ann Lee"),
        ("book", "7", 2, "Unknown"),
        ("book", "7", 3, "Ann Lee"),
        ("case", "007", 3, None),
        ("detailed", "7", 2, None),
        ("lines", "7", 1, "bo"),
        ("plain", "007", 2.5, "ann"),
        ("tax & law", "007", 2, None),
        ("tax & law", "7", 0, None),
        ("workbench", "007", 3, None),
        ("workbench", "7", 0.5, None),
    ]
    assert warehouse.tuples(
        "select fault, query from judgments__stg_human_grades where fault is not null order by all"
    ) == [
        ("missing_doc_id", "Total"),
        ("no_grade", "book"),
        ("no_grade", "case unrated"),
        ("no_grade", "plain"),
        ("no_grade", "workbench unrated"),
        ("unknown_topic", None),
    ]


@pytest.mark.parametrize("name", list(TOPICS)[1:])
def test_forms_of_trec_topics(warehouse, name):
    warehouse.run(
        "stg_human_grades",
        impressions="unread.csv",
        human_grades=save(warehouse.folder / "qrels", "51 0 d 2\n"),
        topics=save(warehouse.folder / name, TOPICS[name]),
    )
    assert warehouse.tuples(GRADES) == [("tax & law", "d", 2, None)]


@pytest.mark.dbt
def test_a_map_must_cover_every_grade(warehouse):
    labels = ["E", " e", "100.000", "-1", "None", "unsure", ""]
    text = "query,doc_id,grade\n" + "".join(f"q,{i},{label}\n" for i, label in enumerate(labels))
    grades = save(warehouse.folder / "grades.csv", text)
    scale = {"E": 3, "100": 2, "-1": 0, "none": 0, "unsure": None}
    stage(warehouse, human_grades=grades, human_grade_map=scale)
    found = warehouse.tuples("select grade, fault from judgments__stg_human_grades order by doc_id")
    assert found == [
        (3, None),
        (3, None),
        (2, None),
        (0, None),
        (0, None),
        *[(None, "no_grade")] * 2,
    ]

    del scale["-1"]
    said = refusals(warehouse, human_grades=grades, human_grade_map=scale)
    assert "has the grade -1, which judgments__human_grade_map does not cover" in said
    assert "maps E to 4" in refusals(warehouse, human_grades=grades, human_grade_map={"E": 4})


def read(folder, files, **settings):
    for name, text in files.items():
        save(folder / "grades" / name, text)
    return rendered(
        "select query, doc_id, coalesce(fault, grade::text), rater "
        "from judgments__stg_human_grades order by all",
        human_grades=str(folder / "grades/*"),
        **settings,
    )


def workbench(query, *ratings):
    rated = [{"docId": doc, "rating": rating} for doc, rating in zip("abc", ratings, strict=False)]
    return {"judgmentRatings": [{"query": query, "ratings": rated}]}


def test_a_list_from_zero_to_one_is_stretched_and_no_other(tmp_path):
    hits = [{"_source": workbench("get 1", "1.0", "0.2")}, {"_source": workbench("get 3", 3, 0.5)}]
    files = {
        "response.json": json.dumps({"took": 1, "hits": {"hits": hits}}, indent=1),
        "list.json": json.dumps(workbench("list", "1.0", "0.6", "0.0"), indent=1),
        "sets.csv": "query,doc_id,grade,anchor_set\nbinary,a,1,v1\nbinary,b,0,v1\n",
        "threes.csv": "query,doc_id,grade,hits\nthrees,a,2,9\nthrees,b,1,9\n",
    }
    assert [(query, grade) for query, _, grade, _ in read(tmp_path, files)] == [
        *[("binary", "1.0"), ("binary", "0.0"), ("get 1", "3.0"), ("get 1", "0.6")],
        *[("get 3", "3.0"), ("get 3", "0.5"), ("list", "3.0"), ("list", "1.8"), ("list", "0.0")],
        *[("threes", "2.0"), ("threes", "1.0")],
    ]
    mapped = read(
        tmp_path / "mapped", {"a": files["list.json"]}, human_grade_map={1: 1, 0.6: 0.5, 0: 0}
    )
    assert [row[2] for row in mapped] == ["1.0", "0.5", "0.0"]


def test_a_quepid_book_as_json_beside_json_lines(tmp_path):
    judged = [
        {"rating": 3.0, "unrateable": False, "user_email": "ann@example.com"},
        {"rating": 0.0, "unrateable": True, "user_email": "bo@example.com"},
        {"rating": None, "judge_later": True, "user_email": "cy@example.com"},
    ]
    pairs = [
        {"query_text": "tent", "doc_id": doc, "judgements": judgements}
        for doc, judgements in (("a", judged), ("b", []))
    ]
    files = {"book.json": json.dumps({"query_doc_pairs": pairs}), "b.jsonl": FILES["lines.jsonl"]}
    assert read(tmp_path, files) == [
        ("lines", "7", "1.0", "bo"),
        ("tent", "a", "3.0", "ann@example.com"),
        ("tent", "a", "no_grade", "bo@example.com"),
        ("tent", "a", "no_grade", "cy@example.com"),
        ("tent", "b", "no_grade", None),
    ]


def test_only_quepids_detailed_export_doubles_quotes_in_a_bare_cell(tmp_path):
    cells = ['27"" monitor', '""red tent""', '"27"" monitor, black"', '"""blue"" tent"']
    detailed = "Team Name,Case Name,Case ID,Query Text,Doc ID,Title,Rating\n"
    detailed += "".join(f't,c,1,{cell},{n},"",3\n' for n, cell in enumerate(cells))
    found = read(tmp_path, {"case.csv": detailed, "own.csv": 'query,doc_id,grade\n5"" nail,4,3\n'})
    assert [row[0] for row in sorted(found, key=lambda row: row[1])] == [
        *['27" monitor', '"red tent"', '27" monitor, black', '"blue" tent', '5"" nail']
    ]


def test_ranklib_lists(tmp_path):
    files = {
        "listed": "# A list\n" + "".join(f"# qid:{n}: tent {n}*1\n" for n in range(50)),
        "inline": "2 qid:1 1:0.5 2:7 # b c# book\n1\tqid:2\t#\tc\n3 qid:51 1:2\nstray\n",
        "letor": "1 qid:51 1:0.5 #docid = GX-1 inc = 1 prob = 0.5\n",
    }
    files["listed"] += "\n3 qid:1 # a Title of a\n"
    topics = save(tmp_path / "topics.tsv", TOPICS["topics.tsv"])
    assert [row[:3] for row in read(tmp_path, files, topics=str(topics))] == [
        ("c# book", "b", "2.0"),
        ("tax & law", "GX-1", "1.0"),
        ("tax & law", None, "missing_doc_id"),
        ("tent 1", "a", "3.0"),
        (None, "c", "unknown_topic"),
        (None, None, "malformed_line"),
    ]


def test_a_topic_goes_by_its_number_only_if_no_other_could_be_meant(tmp_path):
    topics = save(tmp_path / "topics", "MB001\tone\nMB002\tnot two\n2\ttwo\nA3\ta\nB3\tb\n")
    qrels = "1 0 a 1\nMB001 0 b 1\n2 0 c 1\n3 0 d 1\n"
    found = read(tmp_path, {"qrels": qrels}, topics=str(topics))
    assert [row[:2] for row in found] == [("one", "a"), ("one", "b"), ("two", "c"), (None, "d")]
