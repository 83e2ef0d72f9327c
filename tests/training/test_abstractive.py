import json
import os
import re
import runpy
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from scipy.special import log_softmax
from tokenizers import BertWordPieceTokenizer
from transformers import BartConfig, BartForConditionalGeneration, BertConfig, BertModel

from assets import models
from assets.errors import YotenError
from summarizer.abstractive.bart import Backbone, Bart
from summarizer.abstractive.checkpoint import Settings
from summarizer.abstractive.coreference import Resolver
from summarizer.abstractive.source import BART, Source
from summarizer.abstractive.subwords import Subwords
from training.abstractive import scores
from training.abstractive.adapted import AdaptedBart
from training.abstractive.films import Film, build_set, read_films
from training.abstractive.published import PRETRAINING, noam


@torch.no_grad()
def test_the_int8_runtime_agrees_with_transformers_and_with_the_training_model(
    tmp_path, monkeypatch, bart_folder, plot
):
    monkeypatch.setenv("YOTEN_MODELS", str(tmp_path / "models"))
    torch.manual_seed(0)
    shape = {
        f"{side}_{part}": n for side in ("encoder", "decoder") for part, n in (("layers", 2), ("attention_heads", 2))
    }
    stock = BartForConditionalGeneration(BartConfig(d_model=128, init_std=0.08, **shape)).eval()
    stock.save_pretrained(small := tmp_path / "small")
    shutil.copy(bart_folder / "tokenizer.json", small)
    (small / "merges.txt").touch()
    trained = AdaptedBart(Settings("bart", str(small), "coreference"), tmp_path / "cache").eval()
    for weight in (trained.gate, trained.chunks, *(w for name, w in trained.named_parameters() if "lora_B" in name)):
        weight.normal_(std=0.3)
    trained.save(tmp_path / "checkpoint")

    backbone, text = Backbone(models.ensure(str(small), "summarizer"), 2), plot * 5
    source = Source.of(text, [each.mentions for each in Resolver().resolve(text)], backbone.tokenizer, BART)
    expected = stock.model.encoder(torch.tensor(source.chunks[1][None])).last_hidden_state[0].numpy()
    assert np.abs(backbone.encode(source.chunks[1]) - expected).mean() < 0.05 * expected.std()

    logits = []
    trained.writer.lm_head.register_forward_hook(lambda layer, given, result: logits.append(result.float().numpy()))
    summaries = ["Marta hides a sailor.", "Pike hunts a thief."]
    trained(Film("a", text, summaries))
    first, second = (Subwords.of(each, backbone.tokenizer).ids.tolist() for each in summaries)
    step = Bart(backbone, tmp_path / "checkpoint").read(source)
    step([2], [0])
    step([0], [0])
    step([first[0], second[0]], [0, 0])
    swapped = step([second[1], first[1]], [1, 0])
    expected = logits[0][[len(first) + 3, 2]]
    assert np.abs(log_softmax(swapped, 1) - log_softmax(expected, 1)).mean() < 0.15 * expected.std()


def test_the_published_architecture_fits_a_small_set_on_two_processes_and_the_app_loads_it(
    tmp_path, monkeypatch, capsys, yoten, plot
):
    lessons = {plot[:700]: "a keeper hides a sailor.", plot[-700:]: "an inspector sinks his boat."}
    words = sorted(set(re.findall(r"\w+|\S", " ".join([*lessons, *lessons.values()]).lower())))
    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *words])}
    torch.manual_seed(0)
    shape = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(vocabulary), **shape)).save_pretrained(bert := tmp_path / "bert")
    BertWordPieceTokenizer(vocabulary).save(str(bert / "tokenizer.json"))
    rows = [{"id": summary, "article": text, "highlights": summary} for text, summary in lessons.items()]
    (news := tmp_path / "news.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))

    def command(stage, steps, *more):
        options = f"--steps {steps} --films-a-step 1 --validate-every 20 --bert-rate 0.02 10 --rest-rate 0.05 10"
        arguments = [stage, news, news, tmp_path / "work", tmp_path / stage, "--backbone", bert, *more]
        return ["training.abstractive", *map(str, arguments), *options.split()]

    def pretrain(steps):  # in this process, because importing the libraries takes longer than training
        monkeypatch.setattr(sys, "argv", command("pretrain", steps))
        runpy.run_module("training.abstractive", run_name="__main__")
        return capsys.readouterr().out

    assert "step 20," in pretrain(20)
    assert pretrain(22).startswith("resuming after step 20 of 22\nstep 22,")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        meeting = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(spare.getsockname()[1]), "WORLD_SIZE": "2"}

    def finetune(rank):  # with the settings that a launcher would give
        settings = meeting | {"RANK": rank, "LOCAL_RANK": rank, "ACCELERATE_USE_CPU": "1", "OMP_NUM_THREADS": "1"}
        arguments = [sys.executable, "-m", *command("finetune", 40, "--start-from", tmp_path / "pretrain")]
        return subprocess.check_output(arguments, env=os.environ | settings, text=True, timeout=300)

    with ThreadPoolExecutor(2) as pool:
        assert "".join(pool.map(finetune, "01")).count("step 40,") == 1
    for n, text in enumerate(lessons):
        (tmp_path / f"{n}.txt").write_text(text, encoding="utf-8")
    options = ("--method", "abstractive", "--checkpoint", tmp_path / "finetune", "--sentences", "1", "--jsonl")
    lines = yoten("summarize", tmp_path / "0.txt", tmp_path / "1.txt", *options).stdout.splitlines()
    assert [json.loads(line)["summary"] for line in lines] == list(lessons.values())


def test_each_optimiser_peaks_at_the_end_of_its_own_warm_up():
    for factor, warm_up in PRETRAINING:
        rate = noam(factor, warm_up)
        assert rate(warm_up - 1) < rate(warm_up) == pytest.approx(factor / warm_up**0.5) and rate(warm_up + 1) < rate(
            warm_up
        )


def test_a_set_is_built_with_the_published_filters_and_split_by_film(tmp_path, plot):
    synopses = {f"映画 {n}": plot for n in range(10)} | {"empty": "", "symbols": "*** --- ***", "short": "A man."}
    for name, synopsis in synopses.items():
        (tmp_path / f"{name}.synopsis.txt").write_text(synopsis, encoding="utf-16")
        for n in (1, 2):
            (tmp_path / f"{name}.summary{n}.txt").write_text("A keeper hides a sailor.")
    counts = build_set(tmp_path, tmp_path / "set")
    parts = [read_films(tmp_path / "set" / f"{name}.jsonl") for name in ("train", "valid", "test")]
    assert list(map(len, parts)) == [8, 1, 1] and counts.total() == 13
    assert len({film.id for part in parts for film in part}) == 10 and len(parts[0][0].summaries) == 2
    with pytest.raises(YotenError, match="exists already"):
        build_set(tmp_path, tmp_path / "set")


def test_story_files_are_read(tmp_path):
    (tmp_path / "a.story").write_text("It rained.\n\nA lot.\n\n@highlight\n\nRain fell\n\n@highlight\n\nMuch of it .\n")
    assert read_films(tmp_path) == [Film("a", "It rained.\n\nA lot.", ["Rain fell. Much of it."])]


def test_statistics_and_baselines():
    film = Film("a", "Ann wakes. She eats. She sings. Then Bob sails her boat away.", ["Bob sails a boat away."])
    assert scores.statistics([film])["synopsis personal pronouns, %"] == pytest.approx(25)
    assert scores.lead_3(film) == "Ann wakes. She eats. She sings." and scores.oracle(film).startswith("Then Bob")
    assert not scores.rouge(scores.lead_3(film), film).any() and all(scores.rouge(film.summaries[0], film) == 100)


@pytest.mark.parametrize("line", ["[", '{"id": "b"}', '{"id": "b", "synopsis": "A plot.", "summaries": "One."}'])
def test_a_faulty_line_of_a_set_is_named(tmp_path, line):
    (path := tmp_path / "a.jsonl").write_text(f'{{"id": "a", "synopsis": "A.", "summaries": ["B."]}}\n\n{line}\n')
    with pytest.raises(YotenError, match="line 3"):
        read_films(path)
