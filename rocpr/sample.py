"""What `uncertainty/` needs of a model's results in order to pair them and to resample them."""

from typing import Any

from rocpr._support.frozen import Array, Frozen


class Sample(Frozen):
    """Rows, each with a true class and with what a model said of it."""

    row_ids: Any = None  # each row's place in its table, or its pandas index, if it has one

    def model_outputs(self) -> list[Array]:
        """The model's scores or predictions, in one or more columns."""
        raise NotImplementedError

    def of_rows(self, rows: Array) -> "Sample":
        """The same kind of value for these rows, which must hold every class that has cases."""
        raise NotImplementedError
