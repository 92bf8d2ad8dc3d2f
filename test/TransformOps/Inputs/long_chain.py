"""Prints a function with two compute ops and a chain of N reshapes between them."""

import sys

MATRIX = "tensor<2x3xf32>"
FLAT = "tensor<6xf32>"


def main() -> None:
    length = int(sys.argv[1])
    print(f"func.func @chain(%a: {MATRIX}) -> {MATRIX} {{")
    print(f"  %0 = math.exp %a : {MATRIX}")
    for i in range(0, length, 2):
        print(
            f"  %{i + 1} = tensor.collapse_shape %{i} [[0, 1]] : {MATRIX} into {FLAT}"
        )
        print(
            f"  %{i + 2} = tensor.expand_shape %{i + 1} [[0, 1]] output_shape [2, 3]",
            "{last}" if i + 2 == length else "",
            f": {FLAT} into {MATRIX}",
        )
    print(f"  %r = math.absf %{length} : {MATRIX}")
    print(f"  return %r : {MATRIX}")
    print("}")


if __name__ == "__main__":
    main()
