"""The Python that runs in the reader's browser. It uses only rocpr and numpy."""
