"""`tools/gpu-cost`: what each screen costs a Pi's GPU, counted with Mesa's own driver for it."""
