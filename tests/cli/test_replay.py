import json

from tests.table.test_histories import PHH


def test_a_folder_is_replayed_past_a_bad_hand_and_converted(pokerlib, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.phh").write_text(PHH.replace("p1 cc", "p2 f") + "hand = 5")
    (tmp_path / "in/b.phh").write_text(PHH + "hand = 6")
    done = pokerlib("replay", "in", "--json", "--to", "pokerstars", "--out", "out.txt")
    bad, good = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, list(bad), bad["hand"]) == (1, ["file", "hand", "error"], 5)
    assert "in/a.phh, line 8" in done.stderr
    assert good == {
        "file": "in/b.phh",
        "hand": 6,
        "players": ["p1", "p2", "p3"],
        "net": [-10, 6.3, 3.4],
        "winnings": [0, 9.6, 13.4],
        "rake": 0.3,
        "finishing_stacks": [0, 9.6, 13.4],
    }
    again = pokerlib("replay", "out.txt")
    assert (again.returncode, again.stdout) == (
        0,
        "out.txt #6: p1 -10.00, p2 +6.30, p3 +3.40; rake 0.30\n",
    )


def test_it_never_writes_over_what_it_reads(pokerlib, tmp_path):
    (tmp_path / "a.phh").write_text(PHH)
    assert "among the files to read" in pokerlib("replay", ".", "--out", "a.phh").stderr
    assert "Cannot read missing.phh" in pokerlib("replay", "missing.phh").stderr
    assert (tmp_path / "a.phh").read_text() == PHH
