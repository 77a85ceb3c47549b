"""Values that cannot be changed once they are made."""

from typing import Any, NoReturn, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
T = TypeVar("T")


def read_only(value: T) -> T:
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    return value


class Frozen:
    def _set(self, **fields: object) -> None:
        vars(self).update({name: read_only(value) for name, value in fields.items()})

    def __setstate__(self, state: dict[str, object]) -> None:
        self._set(**state)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Make a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)
