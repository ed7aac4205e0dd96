import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from leafsum.errors import InputError
from leafsum.export.folder import replacing
from pages import contents_of


def write(out, name, inputs=()):
    with replacing(out, inputs) as folder:
        (folder / name).write_text(name)


def test_our_folder_is_replaced_whole(tmp_path):
    write(tmp_path / "out", "old.html")
    (tmp_path / "out" / ".DS_Store").touch()
    write(tmp_path / "out", "new.html")
    assert sorted(contents_of(tmp_path)) == ["out/.leafsum", "out/new.html"]


def test_a_folder_that_we_did_not_make_is_kept(tmp_path):
    (tmp_path / "thesis.txt").write_text("years")
    with pytest.raises(InputError, match="did not make"):
        write(tmp_path, "index.html")
    assert contents_of(tmp_path) == {"thesis.txt": b"years"}


def test_a_file_saved_into_our_folder_is_kept_even_during_the_build(tmp_path):
    out = tmp_path / "out"
    write(out, "index.html")
    with pytest.raises(InputError, match=r"notes\.txt"), replacing(out):
        (out / "notes.txt").write_text("mine")
    assert sorted(contents_of(tmp_path)) == ["out/.leafsum", "out/index.html", "out/notes.txt"]


def test_an_input_inside_the_folder_is_kept(tmp_path):
    write(tmp_path / "out", "model.json")
    with pytest.raises(InputError, match="lies inside"):
        write(tmp_path / "out", "index.html", [tmp_path / "out" / "model.json"])
    assert (tmp_path / "out" / "model.json").read_text() == "model.json"


def test_an_interruption_between_the_two_renames_restores_the_old_folder(tmp_path, monkeypatch):
    write(tmp_path / "out", "old.html")
    before, rename = contents_of(tmp_path), Path.rename

    def interrupted(path, target):
        if path.name == "new":
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path / "out", "new.html")
    assert contents_of(tmp_path) == before


def test_a_link_to_the_folder_stays_a_link(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "out").symlink_to(tmp_path / "real")
    write(tmp_path / "out", "index.html")
    assert (tmp_path / "out").is_symlink() and (tmp_path / "real" / "index.html").is_file()


STALLED = """
import pathlib, sys
from leafsum.export.folder import replacing

def stall():
    print("ready", flush=True)
    sys.stdin.readline()

rename = pathlib.Path.rename
if sys.argv[2] == "renaming":
    pathlib.Path.rename = lambda path, target: (rename(path, target), stall())
with replacing(pathlib.Path(sys.argv[1])) as folder:
    (folder / "slow.html").write_text("rows")
    if sys.argv[2] == "writing":
        stall()
"""


def stalled_run(out, stage):
    command = [sys.executable, "-c", STALLED, out, stage]
    run = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert run.stdout.readline() == "ready\n"
    return run


@pytest.mark.parametrize("sign", [signal.SIGKILL, signal.SIGHUP])
def test_the_next_run_clears_a_killed_run_and_spares_a_live_one(tmp_path, sign):
    out = tmp_path / "out [1]"
    with stalled_run(out, "writing") as live, stalled_run(out, "writing") as killed:
        killed.send_signal(sign)
        killed.wait()
        assert len(list(tmp_path.iterdir())) == 2
        write(out, "quick.html")
        assert len(list(tmp_path.glob(".*"))) == 1
        live.communicate("go\n")
    assert live.returncode == 0
    assert list(tmp_path.iterdir()) == [out] and (out / "slow.html").read_text() == "rows"


def test_a_kill_between_the_two_renames_loses_nothing(tmp_path):
    write(tmp_path / "out", "old.html")
    before = contents_of(tmp_path)
    with stalled_run(tmp_path / "out", "renaming") as run:
        run.kill()
    assert not (tmp_path / "out").exists()
    with pytest.raises(ZeroDivisionError), replacing(tmp_path / "out"):
        raise ZeroDivisionError
    assert contents_of(tmp_path) == before


def test_work_done_in_jupyterlab_blocks_nothing_and_is_kept(tmp_path):
    out = tmp_path / "out"
    write(out, "ties.ipynb")
    (out / "gone" / ".ipynb_checkpoints").mkdir(parents=True)
    (out / "gone" / ".ipynb_checkpoints" / "a-checkpoint.ipynb").write_text("saved")
    (out / "ties.ipynb").write_text("autosaved")
    os.utime(out / ".leafsum", (0, 0))
    for _ in range(2):
        write(out, "ties.ipynb")
    kept = [text for name, text in contents_of(out).items() if ".ipynb_checkpoints/" in name]
    assert sorted(kept) == [b"autosaved", b"saved"]
    assert (out / "ties.ipynb").read_text() == "ties.ipynb"


def test_the_output_is_never_built_in_a_private_folder(tmp_path):
    """On Windows, a folder made with mode 700 passes that on to whatever is made inside it."""
    (tmp_path / "plain").mkdir()
    with replacing(tmp_path / "out") as folder:
        assert folder.parent.stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_folder_that_was_made_private_stays_so(tmp_path):
    (tmp_path / "out").mkdir(mode=0o700)
    write(tmp_path / "out", "index.html")
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o700
