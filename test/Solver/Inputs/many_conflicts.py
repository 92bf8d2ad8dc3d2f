"""Prints a long chain of slices, and many users of its head that need two cuts.

The cut at 4 passes through all slices, and is undone when the cut at 12 fails.
"""

COUNT = 400
SIZE = 12 * COUNT


def vector(size: int) -> str:
    return f"tensor<{size}xf32>"


def main() -> None:
    cube, sums = f"tensor<{COUNT}x3x4xf32>", f"tensor<{COUNT}x4xf32>"
    print(f"func.func @conflicts(%a: {vector(SIZE)}, %init: {sums}) {{")
    print(f"  %0 = math.exp %a : {vector(SIZE)}")
    for i in range(COUNT):
        size = SIZE - 4 * i
        print(
            f"  %{i + 1} = tensor.extract_slice %{i}[4] [{size - 4}] [1]",
            f": {vector(size)} to {vector(size - 4)}",
        )
        print(
            f"  %view{i} = tensor.expand_shape %0 [[0, 1, 2]]",
            f"output_shape [{COUNT}, 3, 4] : {vector(SIZE)} into {cube}",
        )
        print(
            f"  %sums{i} = linalg.reduce {{ arith.addf }} ins(%view{i} : {cube})",
            f"outs(%init : {sums}) dimensions = [1]",
        )
    print("  return")
    print("}")


if __name__ == "__main__":
    main()
