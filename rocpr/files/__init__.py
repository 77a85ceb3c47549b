"""Tables in and out: from a file to rows, from rows to a Table, and saving without loss."""
