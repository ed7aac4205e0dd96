"""The record of category names that XGBoost has saved since 3.1, read and written back."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from leafsum.model.document import Document, damaged, integers, member, numbers

_INTEGER_TYPES = range(9, 17)  # XGBoost's tags for int8 to uint64
_UNSIGNED_BITS = {10: 8, 12: 16, 14: 32}


@dataclass(frozen=True)
class Cats:
    names: list[list[bytes]]  # each feature's names in code order, as saved; empty if it has none
    record: Document  # the same, to write back


def read_cats(model: Document, features: int) -> Cats:
    cats = member(model, "cats", dict, {})
    encodings = member(cats, "enc", list, [])
    if not len(encodings):
        return Cats([[]] * features, {})
    if len(encodings) != features:
        raise damaged("“cats” does not have one entry for each feature")
    names, records = zip(*map(_read_encoding, encodings), strict=True)
    sizes = list(map(len, names))
    order = integers(cats, "sorted_idx")
    if len(order) != sum(sizes) or ((order < 0) | (order >= np.repeat(sizes, sizes))).any():
        raise damaged("“sorted_idx” does not match the categories")
    record = {"enc": records, "feature_segments": np.cumsum([0, *sizes]), "sorted_idx": order}
    return Cats(list(names), {"cats": record})


def _read_encoding(encoding: Document) -> tuple[list[bytes], Document]:
    if isinstance(encoding, dict) and "offsets" not in encoding:
        kind = member(encoding, "type", int)
        if kind not in _INTEGER_TYPES:
            raise damaged("“cats” holds categories of an unknown type")
        values = numbers([member(encoding, "values", list)], "cats", np.int64)
        if kind in _UNSIGNED_BITS:  # UBJSON has only signed types, and keeps the bit pattern
            values %= 2 ** _UNSIGNED_BITS[kind]
        return [b"%d" % value for value in values], {"type": kind, "values": values}

    offsets = integers(encoding, "offsets").tolist()
    # Before XGBoost 3.5 the bytes are called "values", and are signed.
    key = "utf8_bytes" if "utf8_bytes" in encoding else "values"
    text = integers(encoding, key).astype(np.uint8)
    cuts = offsets or [0]
    if cuts[0] != 0 or cuts != sorted(cuts) or cuts[-1] != len(text):
        raise damaged("the names in “cats” cannot be told apart")
    names = [text[start:end].tobytes() for start, end in pairwise(cuts)]
    return names, {"offsets": offsets, key: text.view(np.int8) if key == "values" else text}
