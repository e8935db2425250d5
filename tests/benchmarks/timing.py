import json
import subprocess
import sys
import time
from statistics import median


def seconds(work, repeats=5):
    """The median time of some calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def race(ours, theirs, repeats=9):
    """The median times of two calls that take turns, so that both meet the same machine."""
    times = [(seconds(ours, 1), seconds(theirs, 1)) for _ in range(repeats)]
    return [median(column) for column in zip(*times, strict=True)]


def fresh(setup, work):
    """In a new process: the seconds that `work` takes, and peak megabytes before and after it."""
    code = f"""
import json, re, time
def peak(): return int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
{setup}
before, start = peak(), time.perf_counter()
{work}
print(json.dumps([time.perf_counter() - start, before, peak()]))"""
    return json.loads(subprocess.check_output([sys.executable, "-c", code]))
