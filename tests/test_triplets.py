"""Triplets hold text only, once each, and no held-out question is among those to train on."""

import json

import pytest

from click_judgments.errors import UserError
from click_judgments.exports import triplets
from click_judgments.exports.text import table
from harness import write_csv

DOCUMENTS = [
    {"doc_id": "a", "title": "Tents", "text": "All about tents"},
    {"doc_id": "b", "text": "All about stoves"},
    {"doc_id": "copy of b", "text": "All about stoves"},
]


def pair(query, preferred, other, weight=1.0, context="all", split="train"):
    return {"context": context, "query": query, "weight": weight, "split": split} | {
        "preferred_doc_id": preferred,
        "other_doc_id": other,
    }


def test_pairs_become_text(tmp_path):
    found = triplets.with_text(
        [
            *(pair("tent", "a", "b", 3.0), pair("tent", "a", "b"), pair("tent", "b", "a", 2.0)),
            *(pair("tied", "a", "b"), pair("tied", "b", "a")),
            *(pair("same text", "b", "copy of b"), pair("no text", "a", "unknown")),
            pair("0" * 64, "a", "b"),
            *(pair("stove", "b", "a"), pair("stove", "b", "a", context="de", split="test")),
        ],
        {"documents": str(write_csv(tmp_path / "documents.csv", DOCUMENTS))},
    )
    assert [(row["anchor"], row["split"]) for row in found] == [
        ("tent", "train"),
        ("stove", "test"),
    ]
    assert list(json.loads(table(triplets.COLUMNS, found[:1], as_csv=False)).items()) == [
        ("anchor", "tent"),
        ("positive", "Tents\nAll about tents"),
        ("negative", "All about stoves"),
    ]


def test_they_need_documents():
    with pytest.raises(UserError, match="needs --documents"):
        triplets.with_text([pair("tent", "a", "b")], {})
