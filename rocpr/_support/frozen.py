"""Values that cannot be changed once they are made."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NoReturn, Self, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from rocpr.language import tr

Array: TypeAlias = NDArray[Any]
T = TypeVar("T")


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


class Frozen:
    @classmethod
    def from_fields(cls, **fields: object) -> Self:
        """A value made of fields that need no check and no copy."""
        value = cls.__new__(cls)
        value._set(**fields)
        return value

    def _set(self, **fields: object) -> None:
        for name, value in fields.items():
            vars(self)[name] = read_only(value) if isinstance(value, np.ndarray) else value

    def __setstate__(self, state: dict[str, object]) -> None:
        self._set(**state)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            tr("A {kind} cannot be changed. Make a new one.", kind=type(self).__name__)
        )

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)


def remembered(method: Callable[[Any], T]) -> Callable[[Any], T]:
    """Work a property out only once. Unlike cached_property, this lets `??` show its source."""
    name = method.__name__

    @wraps(method)
    def recall(self: Frozen) -> T:
        if name not in vars(self):
            self._set(**{name: method(self)})
        return cast(T, vars(self)[name])

    return recall
