import pickle

import pytest

import pcg


def test_the_commands_save_opens_and_keeps_its_comments(command, tmp_path):
    command("generate", "--seed=42", "--stars=50", "--out=.", "--picture-size=16", records=False)
    path = tmp_path / "world.toml"
    path.write_text("# Our galaxy.\n" + path.read_text())
    world = pcg.World.open(path)
    assert world.edit("42.2", {"data.owner": "Ada"}, name="Haven")["name"] == "Haven"
    command("edit", "--world=world.toml", 7, "name=Theirs", records=False)
    assert world.info()["unsaved"]
    world.save()
    assert path.read_text().startswith("# Our galaxy.\n")
    assert command("show", "Haven", "--world=world.toml") == [world.body("42.2")]
    assert pcg.World.open(str(path)).star(7)["name"] == "Theirs"


def test_a_new_world_is_saved_and_pickled_with_its_packs_and_edits(tmp_path):
    (tmp_path / "pack.toml").write_text("star.carbon = { weight = 1e6, mass_sun = [1, 3] }")
    world = pcg.World(1, stars=20, packs=[tmp_path / "pack.toml"])
    world.edit(3, name="Zoë")
    with pytest.raises(pcg.BadRequestError, match="give `save` a path"):
        world.save()
    world.save(tmp_path / "world.toml")
    for copy in [pcg.World.open(tmp_path / "world.toml"), pickle.loads(pickle.dumps(world))]:
        assert copy.system("Zoë") == world.system(3)
        assert copy.star(3)["type"] == "carbon"


def test_edits_are_undone():
    world = pcg.World(1)
    before = world.system(3)
    world.edit(3, name="Zoë")
    assert world.edits() == [{"address": "3", "fields": {"name": "Zoë"}}]
    world.edit(3, name=None)
    world.remove(3)
    with pytest.raises(pcg.NotFoundError):
        world.system(3)
    world.reset(3)
    assert world.system(3) == before and world.edits() == []


def test_a_packs_mistake_is_never_saved(tmp_path):
    world = pcg.World(1, packs=[pcg.TextPack("table.chest.entries.gold.table = 'absent'")])
    for refused in [world.check, lambda: world.save(tmp_path / "world.toml")]:
        with pytest.raises(pcg.BadDataError, match="pack.toml"):
            refused()
    assert not any(tmp_path.iterdir())


def test_a_note_on_a_sheet_is_a_warning():
    with pytest.warns(pcg.PcgWarning, match="rarity"):
        pcg.World(1, sheets={"columns": {"Rarity": "weight"}})


def test_another_worlds_file_is_replaced_only_on_request(tmp_path):
    path, first, second = tmp_path / "world.toml", pcg.World(1), pcg.World(2)
    first.save(path)
    first.edit(3, name="Kept")
    first.save(path)
    with pytest.raises(FileExistsError, match="replace=True"):
        second.save(path)
    assert pcg.World.open(path).star(3)["name"] == "Kept"
    second.save(path, replace=True)
    pcg.World(2).save(path)
    assert pcg.World.open(path).info()["seed"] == "2"
