import numpy as np
import pytest

from chancelab_core.models import best_fit, training, two_cores
from chancelab_core.models.logistic import Cases

MANY = 10**9


@pytest.mark.parametrize("count", [0, 1, 2, 16, 17, 50])
def test_shared_work_comes_back_in_order(count):
    found = two_cores.each(lambda n: np.full(100_000, n).sum(), range(count), MANY)
    assert list(found) == [100_000 * n for n in range(count)]


@pytest.mark.parametrize("zero", [0, 7, 39])
def test_a_fault_on_either_core_reaches_the_caller(zero):
    with pytest.raises(ZeroDivisionError):
        list(two_cores.each(lambda n: 1 / (n - zero), range(40), MANY))


def test_a_second_core_changes_no_bit(monkeypatch):
    random = np.random.default_rng(3)
    x = random.normal(size=(45_000, 50))
    cases = Cases.of(x, random.logistic(size=len(x)) < x[:, 0])
    start = singly = training.History.start(50)
    batch, fit = training.train(start, cases, 0.1, 5), best_fit.find(cases)
    monkeypatch.setattr(two_cores, "each", lambda work, items, numbers: map(work, items))
    for _ in range(5):
        singly = training.train(singly, cases, 0.1, 1)
    alone = best_fit.find(cases)
    assert (batch, fit.parameters) == (singly, alone.parameters)
    assert (fit.covariance == alone.covariance).all()
