import json
import os
import shutil
import ssl

import pytest
import trustme

from assets import catalogue, models
from assets.errors import YotenError
from assets.paths import BUNDLED
from assets.progress import quiet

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


def test_a_campus_certificate_is_accepted_once_the_system_trusts_it(hub, serve, yoten, tmp_path):
    campus, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    campus.issue_cert("127.0.0.1").configure_cert(tls)
    campus.cert_pem.write_to_path(store := tmp_path / "store.pem")
    address = serve(hub.handle, tls)
    refused = yoten("models", "fetch", NAME, HF_ENDPOINT=address)
    assert refused.returncode == 1 and "certificate" in refused.stderr.lower() and not hub.requests
    assert yoten("models", "fetch", NAME, HF_ENDPOINT=address, SSL_CERT_FILE=str(store)).returncode == 0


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


def test_a_cached_file_that_was_cut_short_is_not_used(cached):
    (cached / "model.bin").write_bytes(b"short")
    assert models.installed(NAME) is None


@pytest.fixture
def cached(hub):
    return models.install(NAME, "translator", source=BUNDLED / "translator").folder


def spoil(path, seconds_later):
    before = path.stat()
    with path.open("r+b") as file:
        file.seek(before.st_size // 2)
        file.write(bytes(64))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns + seconds_later * 10**9))


def test_weights_spoiled_at_the_same_size_are_refused_until_the_model_is_removed(cached, hub, yoten):
    spoil(cached / "model.bin", seconds_later=5)
    with pytest.raises(YotenError, match=f"is damaged. Run `yoten models remove {NAME}`"):
        models.ensure_unless_refused(NAME, "translator", quiet)
    assert models.installed(NAME) is None and "damaged" in yoten("models").stdout and hub.requests == []
    models.remove(NAME)
    assert models.is_untried(NAME)


def test_a_moved_cache_is_hashed_once_and_later_decay_is_found_by_the_doctor(cached, yoten):
    os.utime(cached / "model.bin", (1e9, 1e9))
    assert models.installed(NAME)
    spoil(cached / "model.bin", seconds_later=0)
    assert models.installed(NAME)  # so it was not read again
    result = yoten("doctor")
    assert result.returncode == 1 and f"FAIL Models: {NAME} is damaged" in result.stdout
    assert models.installed(NAME) is None


def test_a_manifest_with_only_sizes_still_serves(cached, hub):
    manifest = json.loads((cached / "yoten.json").read_bytes())
    (cached / "yoten.json").write_text(json.dumps({key: manifest[key] for key in ("name", "kind", "files")}))
    assert models.ensure(NAME, "translator") == cached and hub.requests == []
    assert [model.damaged for model in models.all_installed(thorough=True)] == [None]


def test_a_manifest_of_the_wrong_shape_counts_as_no_model(cached):
    sound = json.loads((cached / "yoten.json").read_bytes())
    for manifest in [None, [], 3, {}, *(sound | {key: value} for key in sound for value in (None, [1], "x"))]:
        (cached / "yoten.json").write_text(json.dumps(manifest))
        assert models.installed(NAME) is None and models.all_installed() == []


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
