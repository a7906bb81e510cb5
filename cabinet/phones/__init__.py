"""The web server that turns a phone into a gamepad and hands out GIFs. See `docs/operators/phones.md`."""
