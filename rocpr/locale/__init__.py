"""Each language's catalogue and font, and the lessons as that language has them."""
