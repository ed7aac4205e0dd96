"""The largest model that leafsum reads. Each limit lies well above everyday models."""

from leafsum.errors import InputError

_FEWER_TREES = "Explain its first rounds: booster[:100].save_model('first.json')."
_UNPACK = "Unpack the archive, and give the path of the model's own file."
# What is counted -> the most allowed, and the way out.
LIMITS = {
    "megabytes": (500, _FEWER_TREES),
    "unpacked megabytes": (500, _UNPACK),
    "files in an archive": (10_000, _UNPACK),
    "trees": (100_000, _FEWER_TREES),
    "nodes": (5_000_000, _FEWER_TREES),
    "splits on one path": (128, "Train it with a max_depth."),
    "features": (100_000, "Train it on the features that it uses; get_score() lists them."),
    "categories in one feature": (1_000_000, "Merge the rare categories, and train it again."),
    "outputs": (1_000, "Train it on fewer classes or targets."),
}


def check_limit(unit: str, count: int) -> None:
    most, remedy = LIMITS[unit]
    if count > most:
        raise InputError(
            f"The model is too large: leafsum reads at most {most:,} {unit}, and it has at least "
            f"{count:,}. {remedy}"
        )
