import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "benchmarks" / "dstc2.py"
TURNS = {
    "How may I help you? [USR] somewhere cheap in any area": "inform-area-dontcare;inform-pricerange-cheap",
    "What kind of food would you like? [USR] the post code [SEP] tuscan": "inform-food-tuscan",
    "What kind of food would you like? [USR] whatever": "inform-this-dontcare",
    "It is a nice place [USR] give me their postcode and address": "request-addr;request-postcode",
    "Thai food, is that right? [USR] no greek": "inform-food-greek;negate",
    "It is a nice place [USR] um": "",
    "It is a nice place [USR] thanks a lot": "thankyou",
    "It is a nice place [USR] thanks and their telephone": "request-phone",
}


def test_predictions_follow_the_prompt_and_the_hypotheses(tmp_path):
    (tmp_path / "heard.txt").write_text("".join(f"[CLS] [SYS] {turn}\n" for turn in TURNS))
    run = subprocess.run([sys.executable, SCRIPT, "--predict", tmp_path / "heard.txt"], capture_output=True, text=True)
    assert run.stdout.splitlines() == list(TURNS.values()), run.stderr
