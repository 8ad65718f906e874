import math

from plays import Play


def dragging(name, *points):
    return lambda lab: lab.drag(name, *points)


def drawing_line(*ends):
    """Drag each handle of the hand-made line to the nearer of two points."""

    def draw(lab):
        spots = list(zip(lab.part("rows").handles.x, lab.part("rows").handles.y, strict=True))
        order = min((ends, ends[::-1]), key=lambda pair: sum(map(math.dist, spots, pair)))
        for spot, end in zip(spots, order, strict=True):
            lab.drag("rows", spot, end)
            lab.settle()

    return draw


PLAYS = {
    "one-request": Play(nearly=dragging("case", (2, 0)), do=dragging("case", (2, 0), (2, -1.5))),
    "tug-of-war": Play(nearly=dragging("case", (0.3, 0.6)), do=dragging("case", (0.9, 1.8))),
    "weigh-add": Play("-3", "-2", "add the bias"),
    "far-right": Play(nearly=dragging("chart", (6, 0.9)), do=dragging("chart", (8, 0.9))),
    "bend": Play(
        "1/(1+7.39)",
        "1/7.39",
        "urgent case too",
        dragging("chart", (-1.7, 0.2)),
        dragging("chart", (-2, 0.2)),
    ),
    "hidden-border": Play(
        "straight",
        "s-curve",
        "no bend",
        dragging("case", (-1, 0.6), (-0.5, 0), (0, -0.5), (0, -1)),
        dragging("case", (0.3, -0.4), (0.6, 0.2), (0.9, 0.8), (1.2, 1.4), (1.4, 1.8)),
    ),
    "your-line": Play(do=drawing_line((-1, -1.3), (1, 1.46))),
}
