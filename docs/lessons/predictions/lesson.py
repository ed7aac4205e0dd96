# %% load
import numpy as np
import xgboost as xgb
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

X, y = load_iris(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(
    X[:100], y[:100], random_state=0
)
test = xgb.DMatrix(X_test)
booster = xgb.Booster(model_file="walkthrough.json")

# %% probability
probability = booster.predict(test)
print(probability)

# %% margin
margin = booster.predict(test, output_margin=True)
print(margin[:2])
print(1 / (1 + np.exp(-margin[:2])))

# %% classes
print((probability >= 0.5).astype(int))
print(y_test)

# %% wrapper
classifier = xgb.XGBClassifier()
classifier.load_model("walkthrough.json")
print(classifier.predict(X_test[:2]))
print(classifier.predict_proba(X_test[:2]))

# %% count
values, counts = np.unique(probability, return_counts=True)
for value, count in zip(values, counts, strict=True):
    print(f"{value:.8f}", count)
