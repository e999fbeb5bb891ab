"""Write breast_cancer.csv: out-of-fold scores of a deliberately modest model. See README.md."""

from pathlib import Path

from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

# With all 30 features the model is almost perfect, and leaves no trade-off to see.
FEATURES = ["mean texture", "mean smoothness"]


def scored_cases() -> str:
    data = load_breast_cancer(as_frame=True)
    malignant = data.target == 0
    model = make_pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    scores = cross_val_predict(
        model, data.data[FEATURES], malignant, cv=folds, method="predict_proba"
    )
    rows = zip(malignant, scores[:, 1], strict=True)
    return "actual,score\n" + "".join(
        f"{'malignant' if m else 'benign'},{s:.3f}\n" for m, s in rows
    )


if __name__ == "__main__":
    Path(__file__).with_name("breast_cancer.csv").write_text(scored_cases(), encoding="utf-8")
