"""The cabinet tried on emulated hardware: `tools/boot-test` and `tools/arm-test`."""
