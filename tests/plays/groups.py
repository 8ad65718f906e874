from plays import Play


def moving_a(threshold):
    return lambda lab: lab.drag("chart", (0.5, 0), (threshold, 0))


PLAYS = {
    "complaint": Play("14/25", "0.44", "the recall"),
    "why": Play("milder", "weight", "never told"),
    "match-misses": Play(nearly=moving_a(0.27), do=moving_a(0.21)),
    "the-price": Play("19/69", "0.38", "cleared and acted on"),
    "match-precision": Play(nearly=moving_a(0.3), do=moving_a(0.5)),
    "your-rows": Play(),
    "your-rule": Play(),
}
