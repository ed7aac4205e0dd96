import pytest

from leafsum.errors import InputError
from leafsum.table import delimited

BINARY = {"objective": "binary:logistic"}
THREE = {"objective": "multi:softprob", "outputs": 3}


@pytest.fixture
def labelled(read, forest_of):
    def read_labels(model, labels, classes=None):
        text = "a,y\n" + "".join(f"1,{label}\n" for label in labels.split())
        return read(text, forest_of("a", **model), target=("y",), classes=classes)

    return read_labels


@pytest.mark.parametrize(
    ("model", "labels", "given", "codes", "classes"),
    [
        (BINARY, "1 0 NA TRUE", None, [1, 0, None, 1], None),
        (BINARY, "0.25 1", None, [0.25, 1], None),
        (BINARY, "yes no NA YES", None, [1, 0, None, 1], ("no", "yes")),
        (BINARY, "Yes no yes yes", None, [1, 0, 1, 1], ("no", "yes")),
        (BINARY, "no Yes No No", None, [0, 1, 0, 0], ("No", "Yes")),
        (BINARY, "1 0", ("1", "0"), [0, 1], ("1", "0")),
        (BINARY, "2 1 2.0", None, [1, 0, 1], ("1", "2.0")),
        (BINARY, "1 -1", None, [1, 0], ("-1", "1")),
        (BINARY, "no no", ("yes", "no"), [1, 1], ("yes", "no")),
        (BINARY, "1 0", ("yes", "no"), [1, 0], ("yes", "no")),
        (BINARY, "1 1", ("1", "2"), [0, 0], ("1", "2")),
        (THREE, "2 0", None, [2, 0], None),
        (THREE, "10 9 8", None, [2, 1, 0], ("8", "9", "10")),
        (THREE, "b a C", None, [2, 1, 0], ("C", "a", "b")),
        (THREE, "None Mild Severe", None, [1, 0, 2], ("Mild", "None", "Severe")),
        ({"objective": "reg:quantileerror", "outputs": 3}, "-7", None, [-7], None),
    ],
)
def test_labels_become_codes(labelled, model, labels, given, codes, classes):
    got = labelled(model, labels, given)
    assert (got.target, got.table.classes) == ([[code] for code in codes], classes)


@pytest.mark.parametrize(
    ("model", "labels", "given", "message"),
    [
        (BINARY, "a b c", None, "2 classes, but the target 'y' has more"),
        (BINARY, "0 1 2", None, "has more"),
        (BINARY, "yes NA", None, "has fewer"),
        (BINARY, "yes Yes", None, "has fewer.*--classes"),
        (THREE, "a b", None, "has fewer"),
        (BINARY, "a c", ("a", "b"), "line 3 .*'c' is not one of the model's classes"),
        (THREE, "a", ("a", "b"), "2 class names were given"),
        ({}, "1 high", None, "line 3 .*'high' is not a number"),
        ({}, "inf", None, "cannot be a target"),
        ({"objective": "count:poisson"}, "-1", None, "cannot be a target of count:poisson"),
        ({"outputs": 2}, "1", None, "2 target columns, not 1"),
    ],
)
def test_targets_that_do_not_fit(labelled, model, labels, given, message):
    with pytest.raises(InputError, match=message):
        labelled(model, labels, given)


@pytest.mark.parametrize(
    ("model", "labels"),
    [(THREE, "1 1.0 2 3"), (THREE, "b B NA c a"), (THREE, "None Mild Severe"), (BINARY, "1 NA 2")],
)
def test_a_class_that_first_shows_up_far_down_counts(labelled, monkeypatch, model, labels):
    grouped = " ".join(label for label in labels.split() for _ in range(300))
    whole = labelled(model, grouped)
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 64)
    streamed = labelled(model, grouped)
    assert (streamed.target, streamed.table.classes) == (whole.target, whole.table.classes)


@pytest.mark.parametrize(("labels", "stray"), [("0 1 ", "2"), ("no yes ", "maybe")])
def test_a_stray_label_far_down_is_refused(labelled, monkeypatch, labels, stray):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 64)
    with pytest.raises(InputError, match=f"line 602 .*{stray}"):
        labelled(BINARY, labels * 300 + stray)
