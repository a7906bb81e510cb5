"""A language file to translate, with the English above each phrase."""

from collections.abc import Mapping

import tomlkit

from cabinet.play.phrases import FALLBACK
from cabinet.play.plurals import counted_phrase, examples, wanted_phrases
from cabinet.play.words import built_in

_INTRODUCTION = """\
# The cabinet's phrases in the language "{code}". Save this file as UTF-8.
# Translate the text between the quotes. Keep each {{blank}} as it is, and keep phrases short.
# A phrase whose line is deleted is shown as if this file were not there.
# Then run: cabinet language check {code}
"""


def exported(code: str, translated: Mapping[str, str]) -> str:
    """What is not translated yet is given in English."""
    english, counts = built_in(FALLBACK), examples(code)
    tables: dict[str, list[str]] = {}
    for key, original in wanted_phrases(english, code).items():
        note = original
        if counted_phrase(key, english):
            some = counts[key.rpartition(".")[2]]
            note += f"  (for {', '.join(map(str, some))})" if some else "  (for any other count)"
        table, _, name = key.partition(".")
        text = tomlkit.string(translated.get(key, original)).as_string()
        tables.setdefault(table, []).append(f"# {note}\n{name} = {text}\n")
    visitors_first = sorted(tables, key=lambda table: (table in ("menu", "staff"), table))
    parts = (f"\n[{table}]\n\n" + "\n".join(tables[table]) for table in visitors_first)
    return _INTRODUCTION.format(code=code) + "".join(parts)
