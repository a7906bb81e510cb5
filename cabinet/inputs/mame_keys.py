"""The keys that arcade keyboard encoders send as they come: MAME's defaults."""

from cabinet.inputs.roles import PANEL_ROLES, Control, Request

# In the order of PANEL_ROLES. Buttons 1 and 3 are A, and 2 and 4 are B. The fourth player has two sets,
# since MAME uses the keypad and an I-PAC4 uses letters.
_PLAYERS = (
    ("up", "down", "left", "right", "left_ctrl space", "left_alt left_shift", "1"),
    ("r", "f", "d", "g", "a q", "s w", "2"),
    ("i", "k", "j", "l", "right_ctrl enter", "right_shift o", "3"),
    (
        "keypad8 y",
        "keypad2 n",
        "keypad4 v",
        "keypad6 u",
        "keypad0 keypad_enter b h",
        "keypad_period e m",
        "4",
    ),
)


def mame_keys(players: int) -> dict[str, list[str]]:
    """By setting. Mute and quit get none, since visitors' buttons send M and Escape."""
    return {Request.SERVICE.value: ["f2"]} | {
        Control(player, role).name: keys.split()
        for player, row in enumerate(_PLAYERS[:players])
        for role, keys in zip(PANEL_ROLES, row, strict=True)
    }
