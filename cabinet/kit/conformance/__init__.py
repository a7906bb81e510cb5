"""The test that every game must pass: `python -m cabinet.kit.conformance [GAME...]`."""
