# %% load
import xgboost as xgb
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(
    X[:100], y[:100], random_state=0
)
booster = xgb.Booster(model_file="walkthrough.json")

# %% dump
dump = booster.get_dump(with_stats=True)
print(dump[0])

# %% file
from pathlib import Path
from tempfile import TemporaryDirectory

with TemporaryDirectory() as folder:
    booster.dump_model(Path(folder, "trees.txt"))
    lines = Path(folder, "trees.txt").read_text().splitlines()
print(*lines[:12], sep="\n")

# %% dot
dot = booster.get_dump(dump_format="dot")[0]
print(dot)

# %% questions
nodes = booster.trees_to_dataframe()
splits = nodes[nodes["Feature"] != "Leaf"]
print(splits.groupby("Feature").size().to_dict())
