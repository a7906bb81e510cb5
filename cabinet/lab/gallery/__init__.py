"""The real scenes, played by drawn people, for the gallery and the benchmarks."""
