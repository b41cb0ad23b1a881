"""Prints tests/linked/determinism/known_answers.txt: correctly rounded results, from mpmath at 2,000 bits.

Run it with `pip install mpmath`, on glibc. It prefers arguments that this system's library gets wrong, so that a
call that still reaches such a library fails the test.
"""

import math
import random
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import mpmath

ORDINARY, MISROUNDED, TRIES = 4, 8, 40_000
Arguments = tuple[float, ...]

mpmath.mp.prec = 2000
dice = random.Random(1)


def between(*ranges: tuple[float, float]) -> Callable[[], Arguments]:
    return lambda: tuple(dice.uniform(low, high) for low, high in ranges)


def alone(*numbers: float) -> list[Arguments]:
    return [(number,) for number in numbers]


ANGLES = alone(5e-324, 1e-9, math.pi, math.pi / 2, 1e22, 6381956970095103 * 2.0**797, sys.float_info.max)
SIZES = alone(5e-324, 1 - 2**-53, 1 + 2**-52, 8.0, 1000.0, sys.float_info.max)
UNITS = alone(5e-324, 1e-9, 0.5, 1 - 2**-53, -1 + 2**-53)

# Each function's reference, its usual arguments, and its edges.
FUNCTIONS: dict[str, tuple[Callable[..., Any], Callable[[], Arguments], list[Arguments]]] = {
    "sin": (mpmath.sin, between((-20, 20)), ANGLES),
    "cos": (mpmath.cos, between((-20, 20)), ANGLES),
    "tan": (mpmath.tan, between((-20, 20)), ANGLES),
    "asin": (mpmath.asin, between((-1, 1)), UNITS),
    "acos": (mpmath.acos, between((-1, 1)), UNITS),
    "atan": (mpmath.atan, between((-3, 3)), ANGLES),
    "atan2": (mpmath.atan2, between((-9, 9), (-9, 9)), [(1e-300, 1e10), (1e300, -1e-300), (0.0, -1.0)]),
    "sinh": (mpmath.sinh, between((-5, 5)), alone(1e-9, 710.0)),
    "cosh": (mpmath.cosh, between((-5, 5)), alone(1e-9, 710.0)),
    "tanh": (mpmath.tanh, between((-5, 5)), alone(1e-9, 19.0)),
    "asinh": (mpmath.asinh, between((-9, 9)), SIZES),
    "acosh": (mpmath.acosh, between((1, 9)), SIZES[2:]),
    "atanh": (mpmath.atanh, between((-1, 1)), UNITS),
    "exp": (mpmath.exp, between((-20, 20)), alone(1e-17, 709.78, -708.5, -745.0)),
    "log": (mpmath.log, between((0.5, 3)), SIZES),
    "log2": (lambda x: mpmath.log(x, 2), between((0.5, 3)), SIZES),
    "log10": (mpmath.log10, between((0, 100)), SIZES),
    "pow": (mpmath.power, between((0, 9), (-9, 9)), [(10.0, 23.0), (-2.5, 7.0), (2.0, -1074.0), (1 + 2**-52, 2.0**60)]),
    "cube": (lambda x: x * x * x, between((-9, 9)), alone(1e100, -1e-105)),
    "hypot": (mpmath.hypot, between((-9, 9), (-9, 9)), [(1e308, 1e308), (3e-320, 4e-320)]),
    "sqrt": (mpmath.sqrt, between((0, 100)), SIZES),
}


def rounded(reference: Callable[..., Any], arguments: Arguments) -> float:
    """Through a fraction, which rounds once even where the result is subnormal."""
    sign, mantissa, exponent, _ = reference(*map(mpmath.mpf, arguments))._mpf_
    return float((-1) ** sign * Fraction(int(mantissa)) * Fraction(2) ** int(exponent))


def main() -> None:
    print("# Written by tools/known_answers.py. Each line is a function, its arguments and its correctly rounded result.")
    for name, (reference, usual, edges) in FUNCTIONS.items():
        system = getattr(math, name, reference)
        cases = edges + [usual() for _ in range(ORDINARY)]
        wanted = len(cases) + MISROUNDED
        for arguments in (usual() for _ in range(TRIES)):
            if len(cases) == wanted:
                break
            if system(*arguments) != rounded(reference, arguments):
                cases.append(arguments)
        for arguments in cases:
            print(name, *arguments, rounded(reference, arguments))


if __name__ == "__main__":
    main()
