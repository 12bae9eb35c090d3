"""Turns against success for each way of verifying and for learned policies, and the CPU time of a dialogue.

python benchmarks/simulation.py diabetes-log --dialogues 10000 --policy policy.json
"""

import argparse
import time
from dataclasses import replace

from ontovox.dialogue.policy_file import read_policy_data
from ontovox.dialogue.state import Verify
from ontovox.research.simulation.channel import ErrorChannel
from ontovox.research.simulation.dialogues import Setup
from ontovox.research.simulation.runner import simulate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain")
    parser.add_argument("--dialogues", type=int, default=2000)
    parser.add_argument("--policy", action="append", default=[])
    parser.add_argument("--pace", default="stepwise")
    parser.add_argument("--repeat-rate", type=float, default=ErrorChannel.repeats)
    given = parser.parse_args()
    usual = Setup(given.domain, ErrorChannel(repeats=given.repeat_rate), seed=1, pace=given.pace)
    setups = {"explicit, tolerance 1": replace(usual, tolerance=1, verify="explicit")}
    setups |= {str(mode): replace(usual, verify=mode) for mode in Verify}
    setups |= {path: replace(usual, policy=read_policy_data(path), pace=None) for path in given.policy}
    print("Simulated users and errors.\n\n| Strategy | Turns | Success | CPU ms a dialogue |\n|---|---|---|---|")
    for name, setup in setups.items():
        started = time.process_time()
        found = simulate(setup, given.dialogues).measures()
        each = 1000 * (time.process_time() - started) / given.dialogues
        print(f"| {name} | {found['mean_turns']:.2f} | {found['success_rate']:.1%} | {each:.2f} |", flush=True)


if __name__ == "__main__":
    main()
