"""The bridge from kernels to LLVM's portable vectors, which become AVX, SSE or NEON."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from boruta_lab.runtime.numba_internals import array_pointer, no_value

INT = ir.IntType(32)


def value_type(name: str, layout: Any) -> Any:
    """A Numba type whose values live in registers, laid out as this LLVM type."""
    kind = type(name, (types.Type,), {"__module__": __name__})
    globals()[name] = kind  # where Numba's cache looks for it
    register_model(kind)(lambda manager, own: models.PrimitiveModel(manager, own, layout))
    return kind(name)


def operation(result: Any, *arguments: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from kernels. Arrays arrive as pointers."""

    def define(emit: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
            unpacked = [
                array_pointer(context, builder, kind, value)
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(arguments, values, strict=True)
            ]
            return emit(builder, *unpacked) or no_value(context)

        typed = result(*arguments), lower
        by_count = (  # Numba reads the number of arguments from the typing function
            lambda _: typed,
            lambda _, a: typed,
            lambda _, a, b: typed,
            lambda _, a, b, c: typed,
            lambda _, a, b, c, d: typed,
        )
        return intrinsic(by_count[len(arguments)])

    return define


def read(builder: Any, array: Any, position: Any, kind: Any) -> Any:
    return builder.load(_pointer(builder, array, position, kind), align=4)


def write(builder: Any, array: Any, position: Any, vector: Any) -> None:
    builder.store(vector, _pointer(builder, array, position, vector.type), align=4)


def pick(builder: Any, first: Any, second: Any, positions: list[int]) -> Any:
    """A vector of these positions in `first` followed by `second`."""
    return builder.shuffle_vector(first, second, ir.VectorType(INT, len(positions))(positions))


def repeat(builder: Any, value: Any, count: int) -> Any:
    one = builder.insert_element(ir.VectorType(value.type, count)(None), value, INT(0))
    return pick(builder, one, one, [0] * count)


def _pointer(builder: Any, array: Any, position: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [position], inbounds=True), kind.as_pointer())
