"""Writes functions of linalg and tensor ops, as an exporter would."""

import math
from dataclasses import dataclass

# The first extent may be negative: -6 is dynamic, and 6 when the program is checked.
Shape = tuple[int, ...]


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: Shape
    element: str = "f32"

    @property
    def type(self) -> str:
        extents = ["?" if extent < 0 else str(extent) for extent in self.shape]
        return f"tensor<{'x'.join([*extents, self.element])}>"


def operands(*tensors: Tensor) -> str:
    names = ", ".join(tensor.name for tensor in tensors)
    return f"{names} : {', '.join(tensor.type for tensor in tensors)}"


def reassociation(fine: Shape, coarse: Shape) -> list[list[int]]:
    groups: list[list[int]] = [[]]
    for dim in range(len(fine)):
        filled = math.prod(fine[member] for member in groups[-1])
        if groups[-1] and filled == coarse[len(groups) - 1]:
            groups.append([])
        groups[-1].append(dim)
    return groups


class Function:
    def __init__(self) -> None:
        self.arguments: list[Tensor] = []
        self.results: list[Tensor] = []
        self.lines: list[str] = []
        self.compute_ops = 0
        self.empties: dict[tuple[Shape, str], Tensor] = {}
        self.indices: dict[int, str] = {}

    def text(self, name: str = "main") -> str:
        arguments = ", ".join(f"{each.name}: {each.type}" for each in self.arguments)
        results = ", ".join(result.type for result in self.results)
        head = f"func.func @{name}({arguments}) -> ({results}) {{"
        shapes = ", ".join(
            "x".join(str(abs(extent)) for extent in each.shape) or "-"
            for each in self.arguments
        )
        tail = f"return {operands(*self.results)}"
        return "\n".join([f"// shapes: {shapes}", head, *self.lines, tail, "}\n"])

    def returning(self, *results: Tensor) -> "Function":
        self.results += results
        return self

    def argument(self, *shape: int, element: str = "f32") -> Tensor:
        self.arguments.append(Tensor(f"%arg{len(self.arguments)}", shape, element))
        return self.arguments[-1]

    def emit(self, op: str, shape: Shape, element: str = "f32") -> Tensor:
        """Adds an op whose text ends in its result type."""
        result = Tensor(f"%{len(self.lines)}", shape, element)
        self.lines.append(f"{result.name} = {op} {result.type}")
        self.compute_ops += op.startswith("linalg.")
        return result

    def scalar(self, op: str) -> str:
        name = f"%{len(self.lines)}"
        self.lines.append(f"{name} = {op}")
        return name

    def index(self, number: int) -> str:
        if number not in self.indices:
            self.indices[number] = self.scalar(f"arith.constant {number} : index")
        return self.indices[number]

    def length(self, tensor: Tensor) -> str:
        return self.scalar(f"tensor.dim {tensor.name}, {self.index(0)} : {tensor.type}")

    def empty(self, shape: Shape, element: str, like: Tensor | None = None) -> Tensor:
        """`like` gives the size of a dynamic dim."""
        if like and shape and shape[0] < 0:
            return self.emit(f"tensor.empty({self.length(like)}) :", shape, element)
        if (shape, element) not in self.empties:
            self.empties[shape, element] = self.emit("tensor.empty() :", shape, element)
        return self.empties[shape, element]

    def fill(self, value: str, shape: Shape, element: str = "f32") -> Tensor:
        init = operands(self.empty(shape, element))
        scalar = self.scalar(f"arith.constant {value} : {element}")
        op = f"linalg.fill ins({scalar} : {element}) outs({init}) ->"
        return self.emit(op, shape, element)

    def reshape(self, source: Tensor, *shape: int) -> Tensor:
        """The first dim stays dynamic if it was."""
        sizes = [str(extent) for extent in shape]
        if source.shape[0] < 0:
            shape = (-shape[0], *shape[1:])
        if len(shape) < len(source.shape):
            groups = reassociation(source.shape, shape)
            op = f"tensor.collapse_shape {source.name} {groups}"
        else:
            groups = reassociation(shape, source.shape)
            if shape[0] < 0:
                sizes[0] = self.length(source)
                if shape[0] != source.shape[0]:
                    inner = self.index(source.shape[0] // shape[0])
                    sizes[0] = self.scalar(f"arith.divsi {sizes[0]}, {inner} : index")
            op = f"tensor.expand_shape {source.name} {groups}"
            op += f" output_shape [{', '.join(sizes)}]"
        return self.emit(f"{op} : {source.type} into", shape, source.element)

    def matmul(self, left: Tensor, right: Tensor) -> Tensor:
        name = "matmul" if len(left.shape) == 2 else "batch_matmul"
        init = self.fill("0.0", (*left.shape[:-1], right.shape[-1]))
        op = f"linalg.{name} ins({operands(left, right)}) outs({operands(init)}) ->"
        return self.emit(op, init.shape)

    def generic(
        self, subscripts: str, body: str, *inputs: Tensor, start: str | None = None
    ) -> Tensor:
        """Adds an op with einsum `subscripts`, in which digits are constants.

        `body` is a chain of scalar ops such as "arith.mulf %a, %b; math.exp %t".
        %a, %b and so on are the inputs, %t the last result and %u the one before
        it. %out is the accumulator, which begins as `start`.
        """
        reads, write = subscripts.split("->")
        extents = {
            letter: extent
            for letters, tensor in zip(reads.split(","), inputs, strict=True)
            for letter, extent in zip(letters, tensor.shape, strict=True)
            if letter.isalpha()
        }
        loops = list(dict.fromkeys([*write, *extents]))
        maps = ", ".join(
            f"affine_map<({', '.join(loops)}) -> ({', '.join(letters)})>"
            for letters in [*reads.split(","), write]
        )
        kinds = ", ".join('"parallel"' if x in write else '"reduction"' for x in loops)
        shape, element = tuple(extents[x] for x in write), inputs[0].element
        if start:
            init = self.fill(start, shape, element)
        else:
            init = self.empty(shape, element, like=inputs[0])
        return self.emit(
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}} "
            f"ins({operands(*inputs)}) outs({operands(init)}) "
            f"{{\n{region(body, len(inputs), element)}\n}} ->",
            shape,
            element,
        )

    def elementwise(self, body: str, *inputs: Tensor) -> Tensor:
        letters = "ijklmn"[: len(inputs[0].shape)]
        reads = ",".join(letters for _ in inputs)
        return self.generic(f"{reads}->{letters}", body, *inputs)


def region(body: str, input_count: int, element: str) -> str:
    names = [*"abcd"[:input_count], "out"]
    lines = [f"^bb0({', '.join(f'%{name}: {element}' for name in names)}):"]
    last = before_last = "%a"
    for number, op in enumerate(filter(None, body.split("; "))):
        text = op.replace("%t", last).replace("%u", before_last)
        last, before_last = f"%s{number}", last
        lines.append(f"{last} = {text} : {element}")
    return "\n".join([*lines, f"linalg.yield {last} : {element}"])
