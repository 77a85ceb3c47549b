"""Checks on what a caller gives: its columns, labels and options."""
