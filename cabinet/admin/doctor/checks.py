"""Every check, in the order that the doctor reports them."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from cabinet.admin import control_client
from cabinet.admin.doctor import configuration, system
from cabinet.admin.doctor.finding import Finding, Verdict, fault, note, ok
from cabinet.admin.doctor.probes import CURES, probe
from cabinet.admin.health import read_health
from cabinet.admin.hours import clock_is_trusted
from cabinet.core.errors import CabinetError
from cabinet.core.paths import SERVICE_HOME, Home
from cabinet.settings.effective import effective

# A running cabinet holds these devices, so its status speaks for them, under these names.
_HELD = {"camera": "camera", "pins": "buttons", "sound": "sound", "network": "phones"}
_JUDGED_ANYWAY = ("health", "look")
_SLOWEST_HZ = 50
_READ_THE_LOG = "Read `journalctl -u facecade -n 50`, then run `sudo systemctl restart facecade`."
_CURES_BY_SOURCE = {
    "boot": "Mend or remove that file on the card's boot partition (`bootfs` on a laptop), then restart.",
    "backup": "Put the nightly USB stick in again, and check that it is FAT or exFAT and has room. "
    "It is tried again in five minutes. Backup in the service menu chooses another stick, or none.",
    "hotspot": "Check that phones.hotspot is this country's code and that the Pi has Wi-Fi, then reboot. "
    "`cabinet config set phones.hotspot off` does without it.",
    "heartbeat": "Check the cabinet's internet connection and clock, and that heartbeat.url is the check's "
    "whole address.",
}


def run_checks(home: Home, probing: bool = True) -> dict[str, Finding]:
    """Without `probing` no GPU or model is loaded a second time, which would slow a round down."""
    service, status = _ask_cabinet(home)
    running = service.verdict is not Verdict.NOTE
    with ThreadPoolExecutor(2) as pool:
        topics = [topic for topic in CURES if probing and not (running and topic in _HELD)]
        devices = dict(zip(topics, pool.map(probe, topics), strict=True))
    health, found = read_health(), effective(home)
    findings = {
        "cabinet": service,
        "settings": configuration.check_settings(home, found),
        "files": configuration.check_files(home, found.settings),
        "fonts": configuration.check_fonts(home, found.settings),
        "display": _display(status),
        **{topic: devices.get(topic) or _held(topic, status) for topic in CURES if probing or topic in _HELD},
        "storage": system.check_storage(home),
        "clock": system.check_clock(found.settings.hours, clock_is_trusted()),
        "temperature": system.check_temperature(health),
        "power": system.check_power(health),
    }
    for source, text in status.get("faults", {}).items():
        reported = source in findings and findings[source].verdict is Verdict.FAULT
        if not reported and source not in (*_HELD.values(), *_JUDGED_ANYWAY):
            findings[source] = fault(text, _CURES_BY_SOURCE.get(source, f"If it lasts: {_READ_THE_LOG}"))
    return findings


def _ask_cabinet(home: Home) -> tuple[Finding, dict[str, Any]]:
    try:
        status = control_client.status(home)
    except control_client.NotRunningError:
        start = "sudo systemctl start facecade" if home == SERVICE_HOME else "cabinet run"
        return note("not running", f"Start it with `{start}`."), {}
    except CabinetError as error:
        return fault(str(error), _READ_THE_LOG), {}
    return ok(f"running, in {status['scene']}"), status


def _display(status: dict[str, Any]) -> Finding:
    screen = system.check_screen(Path("/"))
    match status.get("display"), screen.verdict:
        case "resting", _:
            return ok("resting, outside the opening hours")
        case "ok", Verdict.FAULT:
            return note(f"the cabinet is drawing, but {screen.text}", screen.cure)
        case "waiting", Verdict.OK:
            return fault(
                f"there is {screen.text}, but the cabinet cannot get it",
                "Stop the desktop or whatever else has it: `sudo systemctl set-default multi-user.target`, "
                "then restart.",
            )
    if not (rate := status.get("refresh_hz")):
        return screen
    if rate < _SLOWEST_HZ:
        return fault(
            f"{screen.text} refreshes at only {rate} Hz, so the games stutter",
            "Use a screen, port and cable that offer 60 Hz at 1080 lines, or lower display.max_lines.",
        )
    return ok(f"{screen.text}, at {rate} Hz")


def _held(topic: str, status: dict[str, Any]) -> Finding:
    source = _HELD[topic]
    if not status:
        return note("not checked, as the cabinet holds it and did not answer")
    if text := status["faults"].get(source):
        return fault(text, CURES[topic])
    if text := status["missing"].get(source):
        return note(text)
    state = {"camera": status["camera"], "network": status["phone_url"]}.get(topic)
    return ok("the running cabinet reports no fault" + (f" ({state})" if state else ""))
