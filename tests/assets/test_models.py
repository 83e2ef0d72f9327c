import shutil

import pytest

from assets import catalogue, models
from assets.errors import YotenError
from assets.paths import BUNDLED

NAME = catalogue.TRANSLATOR


def translate(yoten, *options):
    return yoten("translate", "-", *options, stdin="I drink water.\n")


def test_the_default_translator_is_fetched_at_its_pinned_revision_and_then_used_offline(hub, yoten):
    first = translate(yoten)
    assert "水" in first.stdout and "built-in" not in first.stderr
    assert all(catalogue.REVISIONS[NAME] in path for path, _ in hub.requests)
    hub.requests.clear()
    assert translate(yoten).stdout == first.stdout
    assert hub.requests == []


def test_a_refused_download_is_explained_and_not_repeated_until_asked(hub, yoten):
    hub.status = 403
    for _ in range(2):
        result = translate(yoten)
        assert result.returncode == 0 and "水" in result.stdout
        assert (
            "HTTP 403" in result.stderr and "built-in translator" in result.stderr and "models fetch" in result.stderr
        )
    assert len(hub.requests) == 1
    hub.status = 200
    assert yoten("models", "fetch", NAME).returncode == 0
    assert "built-in" not in translate(yoten).stderr


@pytest.mark.parametrize("ranges", [True, False])
def test_a_cut_download_installs_nothing_and_is_resumed(hub, yoten, ranges):
    hub.stop_at, hub.ranges = 1_000_000, ranges
    cut = yoten("models", "fetch", NAME)
    assert cut.returncode == 1 and "could not be downloaded" in cut.stderr and "Traceback" not in cut.stderr
    assert models.installed(NAME) is None
    hub.stop_at, hub.requests = None, []
    assert yoten("models", "fetch", NAME).returncode == 0
    assert [asked for path, asked in hub.requests if "/resolve/" in path] == ["bytes=1000000-"]
    assert (models.installed(NAME).folder / "model.bin").read_bytes() == hub.files["model.bin"]


def test_damaged_bytes_are_thrown_away(hub, yoten):
    hub.corrupt = True
    assert "damaged" in yoten("models", "fetch", NAME).stderr
    hub.corrupt = False
    assert yoten("models", "fetch", NAME).returncode == 0


def test_a_translator_that_writes_nonsense_is_not_trusted(hub, yoten):
    hub.files["shared_vocabulary.json"] = hub.files["shared_vocabulary.json"].replace(b"water", b"qqqqq")
    result = translate(yoten)
    assert "failed its check" in result.stderr and "水" in result.stdout


def test_a_model_is_imported_listed_and_removed_without_the_network(hub, yoten):
    assert yoten("models", "import", BUNDLED / "translator", NAME).returncode == 0
    assert any(NAME in line and "MB" in line for line in yoten("models").stdout.splitlines())
    assert yoten("models", "remove", NAME).returncode == 0
    assert models.installed(NAME) is None and hub.requests == []


def test_a_cached_file_that_was_cut_short_is_not_used(hub):
    model = models.install(NAME, "translator", source=BUNDLED / "translator")
    (model.folder / "model.bin").write_bytes(b"short")
    assert models.installed(NAME) is None


def test_a_failed_conversion_leaves_nothing_in_use(hub, tmp_path):
    shutil.copy(BUNDLED / "importance" / "tokenizer.json", tmp_path)
    for name in ("vocabulary.json", "model.bin"):
        (tmp_path / name).write_text("not a model")
    with pytest.raises(YotenError, match=r"Converting .* failed"):
        models.ensure(str(tmp_path), "speech")
    assert models.all_installed() == []


@pytest.mark.parametrize("name", ["../..", "no such folder/x y", "/"])
def test_only_hub_ids_name_things_in_the_cache(hub, name):
    with pytest.raises(YotenError, match="hub id"):
        models.remove(name)


def test_one_format_of_the_weights_is_chosen():
    names = [
        "README.md",
        "config.json",
        "pytorch_model.bin",
        "model.safetensors",
        "onnx/config.json",
        "1_Pooling/config.json",
    ]
    assert catalogue.needed_files(names) == ["config.json", "1_Pooling/config.json", "model.safetensors"]
