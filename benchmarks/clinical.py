"""Scenarios with a time to an event, or with covariates to adjust for."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.scenarios import Case, coin, linear, scenario


def followed_up(rng, log_hazard, log_censoring=0.0):
    event_time = rng.exponential(np.exp(-log_hazard))
    censor_time = rng.exponential(np.exp(0.4 - log_censoring), len(event_time))
    parts = [event_time <= censor_time, np.minimum(event_time, censor_time)]
    return np.rec.fromarrays(parts, names="event,time")


def survival(rng, slopes):
    """The last column drives only the censoring."""
    X, log_hazard = linear(rng, 400, 40, slopes)
    return Case(X, followed_up(rng, log_hazard, X[:, -1]), len(slopes))


scenario("survival", "time to an event, noise")(partial(survival, slopes=()))
scenario("survival", "time to an event")(partial(survival, slopes=(0.3, 0.4, 0.5, 0.6)))

TARGETS = {
    "a number": lambda rng, score: score + rng.normal(size=len(score)),
    "two classes": lambda rng, score: coin(rng, 2 * score),
    "three classes": lambda rng, score: (
        1.5 * np.outer(score, [-1, 0, 1]) + rng.gumbel(size=(len(score), 3))
    ).argmax(axis=1),
    "time to an event": lambda rng, score: followed_up(rng, 1.3 * score),
}


def confounded(rng, target, slopes):
    """The last 20 of 60 columns only track age and batch, half of them along a curve."""
    X = rng.normal(size=(400, 60))
    age, batch = rng.normal(size=400), rng.integers(4, size=400)
    curve, shift = np.cos(1.5 * age), np.array([-0.6, 0.0, 0.2, 0.6])[batch]
    X[:, 40:] += np.column_stack([age + shift] * 10 + [2 * curve] * 10)
    X[:, 0] += 0.7 * age
    score = X[:, : len(slopes)] @ np.array(slopes, float) + 0.5 * age + curve + shift
    covariates = pd.DataFrame({"age": age, "batch": pd.Categorical(batch)})
    return Case(
        X, TARGETS[target](rng, score - score.mean()), len(slopes), {"adjust_for": covariates}
    )


for target in TARGETS:
    scenario("adjusted", f"{target}, adjusted, noise")(
        partial(confounded, target=target, slopes=())
    )
    scenario("adjusted", f"{target}, adjusted")(
        partial(confounded, target=target, slopes=(0.3, 0.2, 0.3, 0.4))
    )
