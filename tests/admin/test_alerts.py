"""The manual's alerting rules, run by Prometheus's own evaluator."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/operators/operating.md"
WELL = {"up": "1x15", "facecade_up": "1x15", "facecade_faults": "0x15"}
GONE = "1x4 stale"


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs promtool, which tools/test installs")
@pytest.mark.parametrize(
    ("series", "firing"),
    [
        (WELL, []),
        ({"up": "1x4 0x10", "facecade_up": GONE, "facecade_faults": GONE}, ["CabinetUnreachable"]),
        ({"up": "0x15"}, ["CabinetUnreachable"]),
        (WELL | {"facecade_up": "1x4 0x10"}, ["CabinetFrozen"]),
        (WELL | {"facecade_faults": "0x4 1x10"}, ["CabinetFault"]),
    ],
    ids=["well", "dies", "never starts", "freezes", "has a fault"],
)
def test_the_right_alert_fires(tmp_path, series, firing):
    (rules,) = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    (tmp_path / "rules.yaml").write_text(rules)
    story = {
        "interval": "1m",
        "input_series": [{"series": f'{it}{{job="facecade"}}', "values": series[it]} for it in series],
        "promql_expr_test": [
            {
                "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
                "eval_time": "15m",
                "exp_samples": [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in firing],
            }
        ],
    }
    (tmp_path / "test.json").write_text(json.dumps({"rule_files": ["rules.yaml"], "tests": [story]}))

    ran = subprocess.run(
        ["promtool", "test", "rules", tmp_path / "test.json"], capture_output=True, text=True
    )

    assert ran.returncode == 0, ran.stdout + ran.stderr
