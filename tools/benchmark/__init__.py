"""Speed, as ratios measured in one run: uv run --group benchmark python -m tools.benchmark"""
