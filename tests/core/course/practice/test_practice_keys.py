"""Each key and each slip, worked out again from nothing but what the problem shows."""

import re
from fractions import Fraction as F
from itertools import product

import mpmath
import numpy as np
import pytest
from scipy.special import expit
from sklearn import config_context, metrics
from sklearn.dummy import DummyClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.tree import DecisionTreeClassifier

from chancelab_core.course.practice.dealing import deal
from chancelab_core.course.practice.judging import judge
from chancelab_core.course.practice.skills import SKILLS

YES = ("urgent", "late", "broken")


def numbers(text):
    return [F(one.replace("−", "-")) for one in re.findall(r"−?\d+(?:\.\d+)?", text)]


class Shown:
    def __init__(self, problem):
        self.ask, bold = problem.say(problem.ask), problem.say(*problem.given).split("**")[1::2]
        self.numbers = numbers(" ".join(bold))
        self.label = int(any(word in YES for word in bold))
        self.table = [[problem.say(cell) for cell in row] for row in problem.table]
        self.rows = [numbers(" ".join(row)) for row in self.table[1:]]
        self.piles = [(pile.ones, pile.zeros) for pile in problem.piles]

    @property
    def matrix(self):
        assert self.table[0][1:] == ["left alone", "acted on"] and self.table[1][0] in YES
        return [int(count) for row in self.rows for count in row]

    @property
    def cases(self):
        """The labels and the decisions."""
        return np.repeat([1, 1, 0, 0], self.matrix), np.repeat([0, 1, 0, 1], self.matrix)


def expected_count(s):
    n, p = s.numbers
    p = p if s.ask.endswith(tuple(f"{word}?" for word in YES)) else 1 - p
    return n * p, {"other_kind": n - n * p, "out_of_100": 100 * p, "chance": p}


def logit(s):
    (b,), ((x1, w1), (x2, w2)) = s.numbers, s.rows
    line = w1 * x1 + w2 * x2
    return line + b, {
        "no_bias": line,
        "lost_minus": w1 * x1 + abs(w2) * x2 + b,
        "bias_sign": line - b,
        "added": x1 + w1 + x2 + w2 + b,
    }


def sigmoid(s):
    z = float(s.numbers[0])
    e = mpmath.exp(-z)
    return expit(z), {"lost_minus": expit(-z), "stopped_at_exp": e, "not_divided": 1 + e}


def penalty(s):
    c = float(s.numbers[0] if s.label else 1 - s.numbers[0])
    return -mpmath.log(c), {
        "other_label": -mpmath.log(1 - c),
        "lost_minus": mpmath.log(c),
        "log_10": -mpmath.log10(c),
        "distance": 1 - c,
    }


def mean_loss(s):
    p, y = np.array([float(p) for (p,) in s.rows]), [row[1] in YES for row in s.table[1:]]
    loss, given = metrics.log_loss(y, p), np.where(y, p, 1 - p)
    return loss, {
        "sum": -np.log(given).sum(),
        "all_as_yes": -np.log(p).mean(),
        "mean_first": -np.log(given.mean()),
        "lost_minus": -loss,
        "log_10": -np.log10(given).mean(),
    }


def bin_fraction(s):
    ((a, b),) = s.piles
    slips = {"estimate": s.numbers[0], "other_kind": F(b, a + b), "against_the_rest": F(a, b)}
    return F(a, a + b), slips


def acted_count(s):
    (t,), (chances,) = s.numbers, s.rows
    return sum(p >= t for p in chances), {
        "equal_left_out": sum(p > t for p in chances),
        "below": sum(p < t for p in chances),
        "half": sum(p >= 0.5 for p in chances),
    }


def cost(s):
    (alarm, miss), (fn, _, _, fp) = s.numbers, s.matrix
    return fp * alarm + fn * miss, {
        "swapped": fn * alarm + fp * miss,
        "counted": fp + fn,
        "misses_only": fn * miss,
        "alarms_only": fp * alarm,
    }


def precision(s):
    fn, tp, _, fp = s.matrix
    slips = {"recall": F(tp, tp + fn), "false_alarms": F(fp, tp + fp)}
    return metrics.precision_score(*s.cases), slips | {"of_all": F(tp, sum(s.matrix))}


def recall(s):
    fn, tp, _, fp = s.matrix
    slips = {"precision": F(tp, tp + fp), "missed": F(fn, tp + fn)}
    return metrics.recall_score(*s.cases), slips | {"of_all": F(tp, sum(s.matrix))}


def break_even(s):
    alarm, miss = s.numbers
    (p,) = (p for p in (F(i, 100) for i in range(101)) if (1 - p) * alarm == p * miss)
    return p, {"swapped": 1 - p, "ratio": alarm / miss, "half": 0.5}


def step_size(s):
    (start,), rates, (losses,) = s.numbers, numbers(" ".join(s.table[0])), s.rows
    worse = np.array(losses) > start
    assert start not in losses and list(worse) == sorted(worse) and rates == sorted(rates)
    place = worse.argmax()
    return rates[place], {
        "best": rates[np.argmin(losses)],
        "still_lower": rates[place - 1],
        "largest": rates[-1],
        "loss": losses[place],
    }


def contribution(s):
    x, p = map(float, s.numbers)

    def slope(y):
        """Of the penalty, as the weight moves."""
        z = mpmath.log(p / (1 - p))
        return mpmath.diff(lambda w: -mpmath.log(mpmath.sigmoid((z + w * x) * (2 * y - 1))), 0)

    key = slope(s.label)
    return key, {"sign": -key, "no_input": key / x, "other_label": slope(1 - s.label)}


def update(s):
    w, g, rate = s.numbers
    return w - rate * g, {"uphill": w + rate * g, "no_rate": w - g, "change": -rate * g}


def odds(s):
    if len(s.numbers) == 2:
        a, b = s.numbers
        return a / (a + b), {"odds": a / b, "other_kind": b / (a + b)}
    (p,) = s.numbers
    return p / (1 - p), {"against": (1 - p) / p, "chance": p, "logit": np.log(float(p / (1 - p)))}


def odds_ratio(s):
    w, rise = map(float, s.numbers)
    before, after = expit(0.3), expit(0.3 + w * rise)
    ratio = after / (1 - after) / (before / (1 - before))
    return ratio, {
        "no_exp": w * rise,
        "sign": 1 / ratio,
        "sigmoid": expit(w * rise),
        "one_step": np.exp(w),
        "steps_added": rise * np.exp(w),
    }


def overfitting(s):
    degrees, (training, validation) = numbers(" ".join(s.table[0])), s.rows
    assert s.table[2][0] == "validation loss" and validation.count(min(validation)) == 1
    slips = {"training": degrees[np.argmin(training)], "simplest": 1, "loss": min(validation)}
    return degrees[np.argmin(validation)], slips


def conditional(s):
    (place,) = (i for i, clue in enumerate(s.table[0][1:]) if clue in s.ask)
    (yes, no), total = s.rows, sum(map(sum, s.rows))
    a, b = yes[place], no[place]
    return a / (a + b), {
        "prior": sum(yes) / total,
        "reversed": a / sum(yes),
        "joint": a / total,
        "other_kind": b / (a + b),
    }


def bayes(s):
    p, hit, alarm = (one / 100 for one in s.numbers)
    slips = {"prior": p, "reversed": hit, "joint": p * hit, "no_prior": hit / (hit + alarm)}
    return p * hit / (p * hit + (1 - p) * alarm), slips


def naive_bayes(s):
    x = [[i < a, i < b] for n, a, b in s.rows for i in range(int(n))]
    (m, a, c), (n, b, d) = s.rows
    model = BernoulliNB(alpha=1e-12).fit(x, [1] * int(m) + [0] * int(n))
    return model.predict_proba([[1, 1]])[0, 1], {
        "product": a * c / m / (m + n),
        "no_prior": 1 / (1 + b * d * m * m / (a * c * n * n)),
        "first_clue": a / (a + b),
        "second_clue": c / (c + d),
    }


def smoothing(s):
    (a, b), (c, _) = s.rows
    counts = [int(count) for row in s.rows for count in row]
    x, y = np.repeat([1, 0, 1, 0], counts)[:, None], np.repeat([1, 1, 0, 0], counts)
    return np.exp(BernoulliNB(alpha=1).fit(x, y).feature_log_prob_[1, 0]), {
        "unsmoothed": a / (a + b),
        "one_below": (a + 1) / (a + b + 1),
        "column": (a + 1) / (a + c + 2),
    }


def gini(s):
    ((a, b),) = s.piles
    n, marks = a + b, [1] * a + [0] * b
    differing = sum(one != other for one, other in product(marks, marks))
    return F(differing, n * n), {
        "same": F(a * a + b * b, n * n),
        "one_order": F(a * b, n * n),
        "not_put_back": F(differing, n * (n - 1)),
        "share": F(a, n),
    }


def split_score(s):
    counts = [count for pile in s.piles for count in pile]
    x, y = np.repeat([0, 0, 1, 1], counts)[:, None], np.repeat([1, 0, 1, 0], counts)
    tree = DecisionTreeClassifier().fit(x, y).tree_
    before, *after = tree.impurity
    slips = {"plain_mean": np.mean(after), "sum": sum(after), "before": before}
    return np.average(after, weights=tree.n_node_samples[1:]), slips


def leaf(s):
    ((a, b),) = s.piles
    return np.mean([1] * a + [0] * b + [1, 0]), {
        "unsmoothed": F(a, a + b),
        "one_below": F(a + 1, a + b + 1),
        "other_kind": F(b + 1, a + b + 2),
    }


def base_rate(s):
    (a, b), (c, d) = s.rows
    y = [1] * int(a) + [0] * int(b)
    return DummyClassifier().fit(np.zeros((len(y), 1)), y).class_prior_[1], {
        "validation": c / (c + d),
        "all_rows": (a + c) / (a + b + c + d),
        "odds": a / b,
        "other_kind": b / (a + b),
        "half": 0.5,
    }


def error_rates(s):
    (fn, tp, tn, fp), n = s.matrix, sum(s.matrix)
    (specificity, alarms), (misses, found) = metrics.confusion_matrix(*s.cases, normalize="true")
    key, top, column = {
        "What is the miss rate?": (misses, fn, fn + tn),
        "What is the false-alarm rate?": (alarms, fp, fp + tp),
        "What is the specificity?": (specificity, tn, fn + tn),
        "What is the accuracy?": (np.mean(np.equal(*s.cases)), tp, n),
    }[s.ask]
    return key, {
        "recall": found,
        "specificity": specificity,
        "false_alarms": alarms,
        "precision": tp / (tp + fp),
        "of_all": top / n,
        "column": top / column,
        "mistakes": (fp + fn) / n,
        "found_only": tp / n,
    }


def test_the_other_label_is_seldom_asked_for_and_never_first():
    def others(number):
        asked = (Shown(deal("expected_count", seed, number)).ask for seed in range(200))
        return sum(not ask.rstrip("?").endswith(YES) for ask in asked)

    assert others(0) == 0 < others(1) < 50


@pytest.mark.parametrize("skill", SKILLS)
def test_keys_and_slips_match_an_outside_calculation(skill):
    for seed in range(200):
        problem = deal(skill, seed, seed % 7)
        with config_context(skip_parameter_validation=True):
            key, slips = globals()[skill](Shown(problem))
        assert float(problem.key) == pytest.approx(float(key), abs=1e-9)
        assert judge(problem, f"{float(key):.{problem.places}f}").right
        assert judge(problem, problem.answer).right
        assert len({problem.say(slip.say) for slip in problem.slips}) == len(problem.slips) >= 2
        for slip in problem.slips:
            verdict = judge(problem, f"{float(slips[slip.name]):.3f}")
            assert (verdict.right, verdict.feedback) == (False, problem.say(slip.say)), slip.name


@pytest.mark.parametrize(
    "skill", [one for one in SKILLS if one not in ("acted_count", "overfitting", "step_size")]
)
def test_the_sum_in_the_working_comes_to_the_answer_when_typed(skill):
    for seed in range(40):
        problem = deal(skill, seed, 0)
        working = problem.say(*problem.working, between="\n")
        found = re.search(r"((?:exp|ln|[-−+×/()². \d])+)(?:= [\d/]+ )?[=≈] \*\*", working)[1]
        assert judge(problem, found.strip()).right, working
