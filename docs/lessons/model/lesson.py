# %% data
import numpy as np
import xgboost as xgb
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(
    X[:100], y[:100], random_state=0
)
train, test = xgb.DMatrix(X_train, label=y_train), xgb.DMatrix(X_test)
print(X_train.shape, X_test.shape)
print(y_test)

# %% train
params = {
    "objective": "binary:logistic",
    "eval_metric": "auc",
    "max_depth": 4,
    "eta": 0.025,
    "lambda": 10,
    "min_child_weight": 2,
    "subsample": 0.75,
    "colsample_bytree": 0.75,
    "seed": 0,
}
today = xgb.train(params, train, num_boost_round=100)
print(xgb.__version__, np.unique(today.predict(test)))

# %% load
booster = xgb.Booster(model_file="walkthrough.json")
probability = booster.predict(test)
print(np.unique(probability))

# %% old-defaults
old_defaults = {"tree_method": "exact", "base_score": 0.5}
closer = xgb.train(params | old_defaults, train, num_boost_round=100)
print(np.unique(closer.predict(test)))

# %% metrics
predicted = (probability >= 0.5).astype(int)
scores = {
    "auc": metrics.roc_auc_score(y_test, probability),
    "accuracy": metrics.accuracy_score(y_test, predicted),
    "recall": metrics.recall_score(y_test, predicted),
    "f1": metrics.f1_score(y_test, predicted),
    "precision": metrics.precision_score(y_test, predicted),
}
confusion = metrics.confusion_matrix(y_test, predicted)
print(scores)
print(confusion)
