"""The one-page card for floor staff, to print and keep beside the cabinet."""

import html
from importlib.resources import files
from string import Template

from cabinet.admin.staff.views import TROUBLES, own_words
from cabinet.core.paths import Home
from cabinet.settings.live import in_force


def card_page(home: Home) -> str:
    settings = in_force(home)
    words = own_words(home, settings)
    blanks = words.table("staff.card") | {
        "language": words.language,
        "direction": words.direction,
        "title": settings.look.title,
        "page_heading": words("staff.title"),
        "notice": words("sign.camera"),
    }
    troubles = "".join(
        f"<tr><th>{html.escape(words(f'staff.trouble.{it}'))}<td>{html.escape(words(f'staff.cure.{it}'))}"
        for it in TROUBLES
    )
    page = Template((files("cabinet.assets") / "staff" / "card.html").read_text(encoding="utf-8"))
    return page.substitute({name: html.escape(text) for name, text in blanks.items()}, troubles=troubles)
