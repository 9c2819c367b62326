import ot
import pytest
import torch

from losses.transport import consistency_loss, nearest_posts, sinkhorn

LENGTHS = [7, 3, 5, 1, 6, 7]


@pytest.fixture
def posts():
    torch.manual_seed(0)
    mask = torch.arange(7) < torch.tensor(LENGTHS)[:, None]
    return torch.randn(6, 7, 4) + torch.randn(6, 1, 4), torch.rand(6, 7), mask


def exact(a, x, b, y):
    a, x, b, y = (tensor.double().numpy() for tensor in (a, x, b, y))
    return ot.emd2(a / a.sum(), b / b.sum(), ot.dist(x, y, metric="euclidean"))


def exact_loss(states, outside, variant):
    """The paper's definition: unpadded posts, every pair, an exact solver."""
    clouds = []
    for h, p, n in zip(states, outside, LENGTHS, strict=True):
        weights = torch.ones(n) if variant == "no_predictions" else p[:n].exp()
        clouds.append((weights, p[:n, None] if variant == "no_semantics" else h[:n]))
    nearest = [min(exact(*one, *other) for other in clouds if other is not one) for one in clouds]
    return sum(nearest) / len(nearest)


@pytest.mark.parametrize("variant", ["full", "no_semantics", "no_predictions"])
def test_loss_matches_an_exact_solver(posts, variant):
    states, outside, mask = posts
    found = consistency_loss(states, outside * 3, mask, variant, blur=0.002)
    assert found.item() == pytest.approx(exact_loss(states, outside * 3, variant), rel=0.03)


def test_the_default_blur_is_close_to_exact_too(posts):
    assert consistency_loss(*posts).item() == pytest.approx(
        exact_loss(*posts[:2], "full"), rel=0.03
    )


def test_gradients_match_finite_differences():
    torch.manual_seed(1)
    inputs = [
        torch.randn(shape, dtype=torch.double) for shape in ((1, 4), (1, 4, 3), (1, 5), (1, 5, 3))
    ]

    def cost(a, x, b, y):
        return sinkhorn(a.softmax(1), x, b.softmax(1), y, blur=0.5).sum()

    for index, tensor in enumerate(inputs):
        (gradient,) = torch.autograd.grad(
            cost(*inputs[:index], tensor.requires_grad_(), *inputs[index + 1 :]), tensor
        )
        step = 1e-4 * gradient / gradient.norm()
        ahead, behind = (
            cost(*inputs[:index], tensor + s, *inputs[index + 1 :]) for s in (step, -step)
        )
        assert (ahead - behind).item() / 2e-4 == pytest.approx(gradient.norm().item(), rel=0.03)


def test_padding_neither_counts_nor_learns(posts):
    states, outside, mask = posts
    noisy = (states + 100 * ~mask[:, :, None]).requires_grad_()
    loss = consistency_loss(noisy, outside.requires_grad_(), mask)
    loss.backward()
    assert loss.item() == pytest.approx(consistency_loss(states, outside, mask).item())
    assert not noisy.grad[~mask].any() and not outside.grad[~mask].any()
    assert noisy.grad[mask].any() and outside.grad[mask].any()


@pytest.mark.parametrize(("variant", "unused"), [("no_semantics", 0), ("no_predictions", 1)])
def test_each_ablation_ignores_one_input(posts, variant, unused):
    inputs = [tensor.requires_grad_() for tensor in posts[:2]]
    consistency_loss(*inputs, posts[2], variant).backward()
    assert inputs[unused].grad is None and inputs[1 - unused].grad.any()


def test_the_shortlist_finds_the_true_neighbours():
    torch.manual_seed(0)
    points, weights = (
        torch.randn(40, 6, 5) + 2 * torch.randn(40, 1, 5),
        torch.rand(40, 6).softmax(1),
    )
    everyone = nearest_posts(weights, points, None, 0.05)
    assert (everyone != torch.arange(40)).all()
    assert nearest_posts(weights, points, 8, 0.05).equal(everyone)


def test_one_post_or_identical_posts_cost_nothing():
    mask = torch.ones(2, 3, dtype=torch.bool)
    assert consistency_loss(torch.randn(1, 3, 4), torch.rand(1, 3), mask[:1]) == 0
    assert consistency_loss(torch.zeros(2, 3, 4), torch.ones(2, 3), mask).abs() < 1e-3


def test_it_stays_in_fp32_and_leaves_gradients_off(posts):
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        mixed = consistency_loss(*posts)
        assert not torch.is_grad_enabled()
    assert mixed.equal(consistency_loss(*posts))


def test_the_rough_cost_is_near_the_exact_one():
    torch.manual_seed(0)
    a, x, b, y = (
        torch.rand(5, 6).softmax(1),
        torch.randn(5, 6, 4),
        torch.rand(5, 6).softmax(1),
        torch.randn(5, 6, 4),
    )
    expected = [exact(*pair) for pair in zip(a, x, b, y, strict=True)]
    assert sinkhorn(a, x, b, y, 0.05, rough=True).tolist() == pytest.approx(expected, rel=0.05)
