"""Running the course: the `rocpr` command, and a learner's copies and progress."""
