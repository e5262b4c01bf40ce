"""Teaches numba to read a struct's fields, call a kernel by its address, and leave a loop alone."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    intrinsic,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

_WORD = ir.IntType(64)


class StructType(types.Type):
    """A pointer to memory that holds `fields`: each one's type and byte offset, by name."""

    def __init__(self, name: str, fields: dict[str, tuple[Any, int]]) -> None:
        self.fields = fields
        super().__init__(name)


register_model(StructType)(models.OpaqueModel)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        return struct.fields[name][0] if name in struct.fields else None


def _pointer(builder: Any, struct: Any, offset: int, pointee: Any) -> Any:
    return builder.bitcast(builder.gep(struct, [_WORD(offset)]), pointee.as_pointer())


def _load_fixed(builder: Any, struct: Any, offset: int, pointee: Any) -> Any:
    """Loads what no kernel can change, and says so, which lets the load move out of loops."""
    value = builder.load(_pointer(builder, struct, offset, pointee))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _load_array(context: Any, builder: Any, struct: Any, offset: int, kind: Any) -> Any:
    item = context.get_data_type(kind.dtype)
    size = _WORD(context.get_abi_sizeof(item))
    shape = [_load_fixed(builder, struct, offset + 8 * (1 + k), _WORD) for k in range(kind.ndim)]
    array = context.make_array(kind)(context, builder)
    context.populate_array(
        array,
        data=_load_fixed(builder, struct, offset, item.as_pointer()),
        shape=shape,
        strides=[*(builder.mul(size, columns) for columns in shape[1:]), size],
        itemsize=size,
        meminfo=None,
    )
    return array._getvalue()


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, struct_type: StructType, struct: Any, name: str) -> Any:
    kind, offset = struct_type.fields[name]
    if isinstance(kind, types.Array):
        return _load_array(context, builder, struct, offset, kind)
    stored = context.get_data_type(kind)
    if isinstance(kind, StructType):
        return _load_fixed(builder, struct, offset, stored)
    return context.unpack_value(builder, kind, _pointer(builder, struct, offset, stored))


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    (struct_type, given), (struct, value) = signature.args, args
    kind, offset = struct_type.fields[name]
    if not isinstance(kind, types.Number | types.Boolean):
        raise TypeError(f"a kernel cannot replace {struct_type}.{name}")
    pointer = _pointer(builder, struct, offset, context.get_data_type(kind))
    context.pack_value(builder, kind, context.cast(builder, value, given, kind), pointer)


@unbox(StructType)
def _unbox_struct(_: StructType, struct: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(struct, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


@intrinsic
def call_address(_: Any, target: Any, *given: Any) -> Any:
    """Calls the code at `target.code` with the struct `target.settings`, then `given`."""
    kinds = [target, *map(types.unliteral, given)]

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        convention = context.call_conv
        function = convention.get_function_type(types.none, kinds).as_pointer()
        code = _load_fixed(builder, args[0], target.fields["code"][1], function)
        settings = _get_field(context, builder, target, args[0], "settings")
        values = [settings, *cgutils.unpack_tuple(builder, args[1])]
        status, _ = convention.call_function(builder, code, types.none, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(target, types.StarArgTuple.from_types(kinds[1:])), generate


@intrinsic
def call_c(_: Any, code: Any, number: Any) -> Any:
    """Calls a C function from an integer to an integer."""

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        function = builder.inttoptr(args[0], ir.FunctionType(_WORD, [_WORD]).as_pointer())
        return builder.call(function, [args[1]])

    return types.int64(types.int64, types.int64), generate


@intrinsic
def keep_rolled(_: Any) -> Any:
    """Stops the loop around it being vectorised or unrolled, which slows a loop of few turns."""

    def generate(context: Any, builder: Any, *_: Any) -> Any:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return types.none(), generate
