"""What the subject leans on: arithmetic, sorting, immutability and display."""
