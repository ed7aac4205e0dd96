"""A simulated loan book. No real person or lender is in it.

It knows each applicant's true probability of default, so a model's
answers can be checked against the truth.
"""

import numpy as np
import pandas as pd

# The numeric features. Each has under 256 distinct values, so that "hist"
# can try every threshold. There is also one text feature, "purpose".
FEATURES = [
    "age",  # years
    "income",  # thousands a month
    "debt_ratio",  # repayments / income
    "card_use",  # % of the card limit in use
    "late_payments",  # in the last two years
    "inquiries",  # credit checks in the last six months
    "years_in_job",  # blank where no employer is on file
]
PURPOSES = ["car", "home", "study", "business"]


def loan_book(rows=12_000, seed=0, shift=0.0):
    """Applicants, in random order. For a later month, try seed=1, shift=1.

    A shift brings applicants with fuller cards and more inquiries. It does
    not change the risk of any given applicant.
    """
    random = np.random.RandomState(seed)  # the same on every NumPy
    age = 21 + 48 * random.beta(2, 3, rows)
    income = random.lognormal(1.7 + age / 80, 0.45).clip(2, 60)
    years = (age - 20) * random.beta(1.2, 3, rows)
    no_employer = random.rand(rows) < 0.12
    card_use = 100 * random.beta(1.5 + shift, 2.5, rows)
    book = pd.DataFrame(
        {
            "id": [f"A{seed}-{row:05}" for row in range(rows)],
            "age": age.astype(int),
            "income": (2 * income).round() / 2,
            "debt_ratio": random.beta(3, 6, rows).round(2),
            "card_use": card_use.round().astype(int),
            "late_payments": random.poisson(0.15 + card_use / 150),
            "inquiries": random.poisson(1.5 + 0.6 * shift, rows),
            "years_in_job": np.where(no_employer, np.nan, years.round()),
            "purpose": pd.Categorical(
                random.choice(PURPOSES, rows, p=[0.35, 0.3, 0.2, 0.15])
            ),
        }
    )
    book["true_probability"] = 1 / (1 + np.exp(-true_margin(book)))
    book["default"] = (random.rand(rows) < book.true_probability).astype(int)
    return book


def true_margin(book):
    """The log-odds of default: the rule that a model tries to learn."""
    stretched = (book.debt_ratio >= 0.4) & (book.card_use >= 60)
    return (
        -3.25
        + 0.002 * (book.age - 45) ** 2  # lowest in middle age
        - 0.7 * np.log(book.income / 9)
        + 2.0 * (book.debt_ratio - 0.33)
        + 0.015 * (book.card_use - 38)
        + 0.6 * book.late_payments.clip(upper=3)
        + 0.2 * book.inquiries
        + (-0.06 * book.years_in_job).fillna(0.4)
        + 0.3 * (book.purpose == "business")
        + 1.2 * stretched  # an interaction: worse together than apart
    )
