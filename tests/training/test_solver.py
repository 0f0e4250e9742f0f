"""The solvers against dense float64 algebra, written from equation 6 alone."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.sparse import csr_array

import dw2v_core as dw2v
from dw2v_core.compute import work
from dw2v_core.model.model import opened
from dw2v_core.training import pooling, solver
from dw2v_core.training.cooccurrence import count_pairs, marginals, ppmi
from dw2v_core.training.solver import Factor, Penalties
from planted import planted_corpus

PENALTIES = Penalties(ridge=1.5, tau=4.0, gamma=2.5)


def problem(periods=4, words=12, dimensions=3):
    random = np.random.default_rng(0)
    Y = np.maximum(random.normal(size=(periods, words, words)), 0)
    U, W = random.normal(size=(2, periods, words, dimensions)).astype(np.float32)
    return (Y + Y.mT).astype(np.float32), U, W


def wide(*arrays):
    return [np.array(array, np.float64) for array in arrays]


def dense_objective(Y, U, W, p):
    Y, U, W = wide(Y, U, W)
    terms = [(1, Y - U @ W.mT), (p.gamma, U - W), (p.ridge, U), (p.ridge, W)]
    terms += [(p.tau, np.diff(U, axis=0)), (p.tau, np.diff(W, axis=0))]
    return sum(weight * np.square(term).sum() for weight, term in terms) / 2


def laplacian(periods):
    steps = np.diff(np.eye(periods), axis=0)
    return steps.T @ steps


def gradient(Y, U, W, p):
    """With respect to U; swap U and W for the other."""
    Y, U, W = wide(Y, U, W)
    pull = np.tensordot(laplacian(len(U)), U, 1)
    return (U @ W.mT - Y) @ W + p.gamma * (U - W) + p.ridge * U + p.tau * pull


def dense_minimiser(Y, W, p):
    """One linear system for all periods."""
    Y, W = wide(Y, W)
    periods, words, d = W.shape
    system = np.kron(p.tau * laplacian(periods) + (p.gamma + p.ridge) * np.eye(periods), np.eye(d))
    for t in range(periods):
        system[t * d : (t + 1) * d, t * d : (t + 1) * d] += W[t].T @ W[t]
    right = (Y @ W + p.gamma * W).mT.reshape(periods * d, words)
    return np.linalg.solve(system, right).reshape(periods, d, words).mT


def dense_step(Y, U, W, t, p):
    """The objective is quadratic in U(t), so one Newton step minimises it."""
    curvature = p.gamma + p.ridge + p.tau * laplacian(len(U))[t, t]
    hessian = W[t].T @ W[t] + curvature * np.eye(U.shape[2])
    return U[t] - gradient(Y, U, W, p)[t] @ np.linalg.inv(hessian)


def sweep(Y, W, p):
    U, (W64,) = np.empty_like(W), wide(W)
    fixed = Factor(W, W64.mT @ W64, np.square(np.diff(W64, axis=0)).sum())
    with ThreadPoolExecutor(2) as executor:  # `work.threads` scans the loaded libraries at each call
        _, value = solver.sweep(U, Y @ W, fixed, p, work.Workers(executor, 2, lambda *_: None))
    return U, value + np.square(Y, dtype=np.float64).sum() / 2


def test_the_oracles_gradient_is_the_slope_of_its_objective():
    Y, U, W = wide(*problem())
    step = 1e-5 * np.random.default_rng(1).normal(size=U.shape)
    rise = dense_objective(Y, U + step, W, PENALTIES) - dense_objective(Y, U - step, W, PENALTIES)
    assert rise / 2 == pytest.approx(np.vdot(gradient(Y, U, W, PENALTIES), step), rel=1e-6)


@pytest.mark.parametrize("periods", [1, 2, 7])
@pytest.mark.parametrize("penalties", [PENALTIES, Penalties(10, 300, 0), Penalties(0, 0, 0)])
def test_sweep_is_the_exact_minimiser(periods, penalties, monkeypatch):
    monkeypatch.setattr(solver, "_BLOCK_BYTES", 1)
    Y, _, W = problem(periods, words=150)
    assert len(solver.row_blocks(W)) == 3
    U, value = sweep(Y, W, penalties)
    np.testing.assert_allclose(U, dense_minimiser(Y, W, penalties), atol=1e-5)
    assert value == pytest.approx(dense_objective(Y, U, W, penalties), rel=1e-6)


@pytest.mark.parametrize("t", range(4))
def test_block_descent_minimises_one_period(t):
    Y, U, W = problem()
    expected = U.copy()
    expected[t] = dense_step(*wide(Y, U, W), t, PENALTIES)
    solver.descend(U, W, csr_array(Y[t]), t, PENALTIES)
    np.testing.assert_allclose(U, expected, atol=1e-5)


def test_gradient_vanishes_at_convergence():
    Y, U, W = problem()
    assert np.abs(gradient(Y, U, W, PENALTIES)).max() > 10
    for _ in range(400):
        U, _ = sweep(Y, W, PENALTIES)
        W, _ = sweep(Y, U, PENALTIES)
    assert np.abs(gradient(Y, U, W, PENALTIES)).max() < 1e-3
    assert np.abs(gradient(Y, W, U, PENALTIES)).max() < 1e-3


def test_without_tau_each_period_is_fitted_alone():
    Y, _, W = problem()
    free = Penalties(1.5, 0, 2.5)
    alone = np.concatenate([dense_minimiser(Y[[t]], W[[t]], free) for t in range(len(Y))])
    np.testing.assert_allclose(sweep(Y, W, free)[0], alone, atol=1e-5)


@pytest.mark.parametrize("tau", [1e8, 1e12])
def test_huge_tau_gives_the_one_embedding_that_fits_all_periods(tau):
    Y, _, W = problem()
    U, _ = sweep(Y, W, Penalties(1.5, tau, 0))
    Y, W = wide(Y, W)
    static = (Y @ W).sum(axis=0) @ np.linalg.inv((W.mT @ W + 1.5 * np.eye(3)).sum(axis=0))
    np.testing.assert_allclose(U, np.broadcast_to(static, U.shape), atol=1e-4)


def trained(**settings):
    """A model, its dense Y(t), and the PPMI of its pooled counts."""
    model = dw2v.train(planted_corpus(documents_a_year=120), "1y", dimensions=6, **settings)
    corpus, kind = opened(model).corpus, model.settings.pmi
    pairs = [count_pairs(corpus.tokens, corpus.period_offsets(t), len(model), 5) for t in range(8)]
    everything = zip([*pairs, sum(pairs)], [*model.counts, model.counts.sum(axis=0)], strict=True)
    *Y, pooled = (ppmi(each, marginals(each, counts, kind), kind).toarray() for each, counts in everything)
    return model, *wide(Y, pooled)


@pytest.mark.parametrize("settings", [{"method": "anchored"}, {"method": "dw2v"}, {"preset": "paper"}])
def test_training_and_its_recorded_objective_follow_the_dense_oracle(settings):
    model, Y, _ = trained(**settings)
    p = opened(model).manifest.penalties
    U, W = wide([opened(model).pooled] * 8, [opened(model).pooled] * 8)
    values = []
    for _ in range(1 if model.settings.method == "anchored" else 5):
        if model.settings.preset:
            for t in range(8):
                U[t] = dense_step(Y, U, W, t, p)
                W[t] = dense_step(Y, W, U, t, p)
        else:
            U = dense_minimiser(Y, W, p)
            W = dense_minimiser(Y, U, p) if model.settings.method == "dw2v" else W
        values.append(dense_objective(Y, U, W, p))
    np.testing.assert_allclose(model.vectors, U, atol=1e-4)
    assert opened(model).manifest.objective == pytest.approx(values, rel=1e-5)
    assert (np.diff(opened(model).manifest.objective) < 0).all()


@pytest.mark.parametrize("pmi", ["weighted", "paper"])
def test_pooled_embedding_is_the_leading_eigenvectors_and_sets_the_scale_of_tau(pmi):
    model, _, pooled = trained(method="anchored", pmi=pmi, smoothing=3)
    values, vectors = np.linalg.eigh(pooled)
    best = (vectors[:, -6:] * values[-6:]) @ vectors[:, -6:].T
    np.testing.assert_allclose(opened(model).pooled @ opened(model).pooled.T, best, atol=1e-3)
    expected = {"ridge": 10, "tau": 3 * values[-6:].mean(), "gamma": 0}
    assert vars(opened(model).manifest.penalties) == pytest.approx(expected, rel=1e-4)


def test_embedding_keeps_large_negative_eigenvalues_and_survives_low_rank():
    basis, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(60, 4)))
    matrix = ((basis * [9, 4, 1, -20]) @ basis.T).astype(np.float32)
    vectors, values = pooling.embed(matrix.__matmul__, 60, 5, seed=0)
    np.testing.assert_allclose(values, [20, 9, 4, 1, 0], atol=1e-4)
    np.testing.assert_allclose(vectors @ vectors.T, (basis * [9, 4, 1, 20]) @ basis.T, atol=1e-4)
