"""How a score is written."""

from cabinet.play.words import Words


def score_text(words: Words, points: int, timed: bool) -> str:
    if not timed:
        return str(points)
    whole, thousandths = divmod(points, 1000)
    return words("sign.seconds", whole=whole, hundredths=f"{thousandths // 10:02}") if points else ""
