import time
from datetime import UTC, datetime

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from cabinet.admin.hours import is_open
from cabinet.settings.keys import keys
from cabinet.settings.spelling import from_command_line
from cabinet.settings.values import InvalidError, build
from cabinet.settings.weekly_hours import DAY, WEEKDAYS, read_week, span, spelt_week


def hours(**typed):
    named = {f"hours.{leaf}": text for leaf, text in typed.items()}
    return build({name: from_command_line(keys()[name], text) for name, text in named.items()}).hours


@pytest.mark.parametrize(
    ("leaf", "typed", "meant"),
    [
        ("by_day", "Mon to Wed: 10am – 5.30 p.m.", ["mon-wed 10:00-17:30"]),
        ("by_day", "weekdays 9-17, Sat & Sun 1-5pm", ["mon-fri 09:00-17:00", "sat-sun 13:00-17:00"]),
        (
            "by_day",
            "Tues. 9h30-12h and 14h-18h\nmondays closed",
            ["mon closed", "tue 09:30-12:00, 14:00-18:00"],
        ),
        ("by_day", '["sat-mon 2000-0200"]', ["mon 20:00-02:00", "sat-sun 20:00-02:00"]),
        ("by_day", "fri from noon until midnight; sat 24h", ["fri 12:00-00:00", "sat all day"]),
        ("by_day", "", []),
        ("closed_days", "mon-wed", ["mon", "tue", "wed"]),
        ("closed_days", "Saturday to Monday", ["sat", "sun", "mon"]),
        ("closed_days", "weekends", ["sat", "sun"]),
        ("closed_dates", "2027-04-02", ["2027-04-02"]),
        ("closed_dates", "[2027-04-02, 2027-05-01]", ["2027-04-02", "2027-05-01"]),
        ("closed_dates", "2027-04-02 2027-05-01", ["2027-04-02", "2027-05-01"]),
        ("closed_dates", "Dec 25, 2027, 1st January and 29 feb", ["2027-12-25", "1 Jan", "29 Feb"]),
        ("closed_dates", "24-26 Dec; Aug 1–14", ["24 Dec to 26 Dec", "1 Aug to 14 Aug"]),
        ("closed_dates", "24.12. - 2.1.2028", ["2027-12-24 to 2028-01-02"]),
        ("closed_dates", "25/12/2027, 12/26/2027", ["2027-12-25", "2027-12-26"]),
    ],
)
def test_days_times_and_dates_as_people_type_them(leaf, typed, meant):
    assert list(getattr(hours(**{leaf: typed}), leaf)) == meant
    assert list(getattr(hours(**{leaf: "; ".join(meant)}), leaf)) == meant


@pytest.mark.parametrize(
    ("leaf", "typed", "told"),
    [
        ("by_day", "mon 9-5", "mean 09:00-17:00 or 09:00-05:00?"),
        ("by_day", "mon 2-6", "mean 14:00-18:00 or 02:00-06:00?"),
        ("by_day", "mon 7-11pm", "mean 19:00-23:00 or 07:00-23:00?"),
        ("by_day", "mon 18-12", "mean 18:00-00:00 or 18:00-12:00pm?"),
        ("by_day", "10-17", "on which days"),
        ("by_day", "mon 10-17, tue", "'tue' needs an opening and a closing time"),
        ("by_day", "mon 10-25", "'25' must be a time of day"),
        ("by_day", "month 10-17", "'month' is not a day"),
        ("by_day", "mon-fri 10-17; wed 10-20", "wed is named twice"),
        ("closed_dates", "01/02/2027", "mean 2027-02-01 or 2027-01-02?"),
        ("closed_dates", "25-12-27", "is not a date"),
        ("closed_dates", "2027-02-29", "no such date"),
        ("closed_dates", "2027-05-02 to 2027-05-01", "ends before it starts"),
        (
            "closed_dates",
            ",".join(f"{day}.{month}.2027" for day in range(1, 9) for month in range(1, 10)),
            "too many",
        ),
    ],
)
def test_what_is_unclear_or_wrong_is_named(leaf, typed, told):
    with pytest.raises(InvalidError) as error:
        hours(**{leaf: typed})
    assert f"hours.{leaf}" in str(error.value)
    assert told in str(error.value)


half_hours = st.integers(0, DAY // 30 - 1).map(lambda it: it * 30)
spans = st.lists(st.builds(span, half_hours, half_hours), max_size=2).map(lambda it: tuple(sorted(it)))


@seed(1)
@settings(max_examples=60, deadline=None)
@given(st.dictionaries(st.sampled_from(WEEKDAYS), spans))
def test_any_week_reads_back_as_it_was_written(week):
    assert read_week(spelt_week(week)) == week


@pytest.mark.parametrize(
    ("moment", "expected"),
    [
        ("2027-12-13 12:00", False),  # Monday: closed_days wins.
        ("2027-12-14 12:30", False),
        ("2027-12-14 13:00", True),
        ("2027-12-15 09:00", True),  # Wednesday has the usual hours.
        ("2027-12-17 12:00", False),
        ("2027-12-18 01:59", True),  # Friday's night runs into a closed date.
        ("2027-12-18 12:00", False),
        ("2027-12-25 01:00", False),  # That Friday did not open.
        ("2031-01-02 12:00", False),
        ("2031-01-03 21:00", True),
    ],
)
def test_a_week_with_a_break_a_late_night_and_closed_dates(moment, expected):
    week = hours(
        by_day="mon-tue 9-12, 13-17; fri 8pm-2am", closed_days="mon", closed_dates="2027-12-18, 24 Dec-2 Jan"
    )
    assert is_open(week, datetime.fromisoformat(moment)) is expected


@pytest.fixture
def berlin():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(("saturday", "minutes"), [((3, 27), 360), ((10, 30), 390), ((7, 3), 390)])
def test_it_opens_and_closes_once_in_a_night_when_the_clocks_change(berlin, saturday, minutes):
    week, start = hours(by_day="sat 20:00-02:30"), datetime(2027, *saturday, 12, tzinfo=UTC).timestamp()
    night = "".join("-x"[is_open(week, datetime.fromtimestamp(start + 600 * step))] for step in range(100))
    assert night.strip("-") == "x" * (minutes // 10)
