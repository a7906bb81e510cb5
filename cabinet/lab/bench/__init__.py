"""Speed and memory measurements, one module an area."""
