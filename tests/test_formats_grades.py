import json

import pytest

from staging import json_lines, refusals, save, stage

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
