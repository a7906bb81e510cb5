"""Stands in for lgpio's C library, under gpiozero's real lgpio back end."""

from types import SimpleNamespace


class FakeLgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):  # noqa: N801, N818
        pass

    def __init__(self):
        self.labels = {}
        self.permitted = self.alive = True
        self.opens = 0
        self.handles = {}
        self.claimed_chips = set()
        self.debounce_us = {}
        self.callbacks = []
        self._flags, self._levels, self._alerts = {}, {}, set()

    def edge(self, pin, level):
        self._levels[pin] = level
        for watched, function in self.callbacks:
            if watched == pin and pin in self._alerts:
                function(0, pin, level, 1)

    def gpiochip_open(self, chip):
        self.opens += 1
        if not (self.permitted and self.alive):
            raise self.error("can not open gpiochip")
        self.handles[self.opens] = chip
        return self.opens

    def gpiochip_close(self, handle):
        del self.handles[handle]

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{self.handles[handle]}", self.labels[self.handles[handle]]]

    def gpio_claim_input(self, handle, pin, flags=0):
        self._check()
        self.claimed_chips.add(self.handles[handle])
        self._flags[pin] = flags
        self._alerts.discard(pin)

    gpio_claim_output = gpio_claim_input

    def gpio_claim_alert(self, handle, pin, edges, flags=0):
        self.gpio_claim_input(handle, pin, flags)
        self._alerts.add(pin)

    def gpio_free(self, handle, pin):
        del self._flags[pin]

    def gpio_get_mode(self, handle, pin):
        self._check()
        return self._flags[pin]

    def gpio_read(self, handle, pin):
        self._check()
        return self._levels.get(pin, int(self._flags[pin] == self.SET_PULL_UP))

    def gpio_set_debounce_micros(self, handle, pin, micros):
        self.debounce_us[pin] = micros

    def callback(self, handle, pin, edges, function):
        self.callbacks.append((pin, function))
        return SimpleNamespace(cancel=lambda: self.callbacks.remove((pin, function)))

    def _check(self):
        if not self.alive:
            raise self.error("unexpected error")
