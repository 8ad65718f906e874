"""The inputs of the calculator's case."""

from chancelab_core.course.lessons.quantities.quantity import worked

QUANTITIES = {
    "first_input": worked("the calculator’s first input", lambda p: p.calculator.inputs[0]),
}
