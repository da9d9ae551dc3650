"""Prints reference.h: scikit-learn's answers for the rows that test-logistic.c generates."""

import numpy as np
import sklearn
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

ROWS = 2500


def make_rows(classes: int) -> tuple[np.ndarray, list[int]]:
    state = 1

    def draw(limit: int) -> int:
        nonlocal state
        state = state * 48271 % 2147483647
        return state % limit

    rows, answers = [], []
    for row in range(ROWS):
        answer = draw(classes)
        size = (draw(1000) + 200 * answer) / 8
        count = 100000 + draw(50) - 9 * answer * answer
        colour = (draw(3) + answer * draw(2)) % 4
        rows.append([np.nan if row % 7 == 3 else size, count, np.nan if row % 11 == 2 else colour])
        answers.append(answer)
    return np.array(rows), answers


def print_array(name: str, values: np.ndarray) -> None:
    numbers = ", ".join(f"{value:.7f}" for value in values.ravel())
    print(f"static const double {name}[] = {{ {numbers} }};")


def print_answers(name: str, classes: int, c: float) -> None:
    rows, answers = make_rows(classes)
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    levels = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    learner = LogisticRegression(C=c, tol=1e-12, solver="newton-cg", max_iter=1000)
    model = make_pipeline(make_column_transformer((numbers, [0, 1]), (levels, [2])), learner)
    model.fit(rows, answers)
    print_array(f"{name}_weights", np.column_stack([learner.coef_, learner.intercept_]))
    print_array(f"{name}_probabilities", model.predict_proba(rows[:5]))


print(f"/* Printed by reference.py with scikit-learn {sklearn.__version__}. */\n#pragma once\n")
print_answers("three", 3, 1)
print_answers("two", 2, 1)
print_answers("penalised", 3, 0.01)
