"""Fits a policy's two kinds of model with scikit-learn, and gives them back as plain numbers."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import pvariance

from ontovox.dialogue.evidence import Suspicion
from ontovox.dialogue.policy import Network
from ontovox.errors import needs
from ontovox.research.learning.exploration import Example, Trial

with needs("research"):
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPRegressor
    from threadpoolctl import threadpool_limits

_HIDDEN = 8
_FEWEST_ERRORS = 10
_UNSCORED = 0.65
"""About where a confidence says nothing either way."""


def fit_suspicion(examples: list[Example]) -> Suspicion:
    errors = sum(example.wrong for example in examples)
    if min(errors, len(examples) - errors) < _FEWEST_ERRORS:
        return Suspicion(unscored=_UNSCORED)
    with _reproducibly():
        fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=500).fit(*zip(*examples, strict=True))
    return Suspicion(fitted.coef_[0].round(4).tolist(), _UNSCORED)


def fit_network(trials: list[Trial]) -> Network:
    savings = [trial.saving for trial in trials]
    # The noisier the savings, the more evidence a weight needs.
    shrinkage = 0.3 + 2 * pvariance(savings)
    network = MLPRegressor(
        hidden_layer_sizes=(_HIDDEN,), activation="tanh", solver="lbfgs", alpha=shrinkage, random_state=0
    )
    with _reproducibly():
        network.fit([trial.features for trial in trials], savings)
    (hidden, output), (biases, offset) = network.coefs_, network.intercepts_
    hidden, biases, output, offset = (part.round(4).tolist() for part in (hidden.T, biases, output[:, 0], offset))
    return Network(hidden, biases, output, offset[0])


@contextmanager
def _reproducibly() -> Iterator[None]:
    """One thread adds in one order, so a seed gives the same weights on any number of cores."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), threadpool_limits(1):
        yield
