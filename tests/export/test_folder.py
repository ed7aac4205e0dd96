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
