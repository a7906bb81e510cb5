"""Where the cabinet says that it is alive."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from pydantic import field_validator

from cabinet.core.section import Section, setting


class HeartbeatSettings(Section):
    """Tell Healthchecks or Uptime Kuma that the cabinet is running, and what is wrong with it."""

    all_local = True

    url: str = setting("", "The check's ping or push address. Empty sends nothing.", secret=True)
    every_s: int = setting(50, "How often it is sent.", unit="s", low=20, high=3600)
    fault_after_s: int = setting(
        60, "How long a fault must last, or keep coming back, to be reported.", unit="s", low=0, high=3600
    )

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        """No message may quote it, as urllib's own would."""
        if not url:
            return url
        with suppress(ValueError):
            parts = urlsplit(url)
            plain = re.fullmatch("[!-~]+", url) and parts.hostname and parts.port != 0
            if plain and parts.scheme in ("http", "https") and "@" not in parts.netloc:
                return url
        raise ValueError("must be the whole address, from https:// or http://, with no space or user name")
