import json
import threading
from types import SimpleNamespace

import pytest

from app.glossary.terms import Glossary, Term
from app.pipeline.events import Notice, Translated
from app.pipeline.options import Options
from app.pipeline.recording import RecordingJob
from app.service import texts
from app.service.channel import Channel
from app.translation.choice import open_translator


@pytest.fixture
def server(serve, hub, monkeypatch):
    state = SimpleNamespace(requests=[], status=200, answer="遠くで水を飲みます。", go=threading.Event(), notices=[])
    state.go.set()

    def handle(request):
        body = request.rfile.read(int(request.headers["Content-Length"] or 0))
        state.requests.append((request.path, request.headers["Authorization"], json.loads(body or "{}")))
        state.go.wait(10)
        request.send_response(state.status)
        request.end_headers()
        request.wfile.write(
            json.dumps({"data": [{"id": "first"}], "choices": [{"message": {"content": state.answer}}]}).encode()
        )

    def translator(glossary=None, deadline_s=10):
        return open_translator(state.address, glossary, notify=state.notices.append, deadline_s=deadline_s)

    monkeypatch.setenv("YOTEN_API_KEY", "sk-secret")
    state.address, state.translator = serve(handle), translator
    yield state
    state.go.set()


def test_the_endpoint_gets_the_key_the_context_and_the_terms(server):
    translator = server.translator(Glossary((Term("water", "水"),)))
    assert translator.translate("I drink some water.", ["It is hot."]) == server.answer
    path, key, request = server.requests[-1]
    assert (path, key, request["model"]) == ("/v1/chat/completions", "Bearer sk-secret", "first")
    assert "It is hot." in request["messages"][0]["content"] and "water = 水" in request["messages"][0]["content"]


def test_the_local_model_answers_after_the_deadline(server):
    server.go.clear()
    japanese = server.translator(deadline_s=0.1).translate("I drink some water.")
    assert "水" in japanese and japanese != server.answer and "no answer" in server.notices[0]


def test_a_refusal_is_reported_once_without_the_key_and_the_server_is_rested(server):
    server.status, server.answer = 401, "bad key sk-secret"
    assert all("水" in line for line in server.translator().translate_all(["I drink some water."] * 6))
    (notice,) = server.notices
    assert "HTTP 401" in notice and "secret" not in notice and len(server.requests) == 3


def test_each_of_the_windows_calls_that_meets_a_failure_is_told(server):
    sent = []
    for call, server.status in enumerate((200, 500, 500)):
        channel = Channel(call, lambda *message: sent.append(message))
        texts.translate(channel, ["I drink some water."] * 3, f"{server.address}#any", Glossary())
    assert [call for call, _, event in sent if isinstance(event, Notice)] == [1, 2] and len(server.requests) == 9


def test_nothing_more_is_sent_once_the_user_withdraws_the_endpoint(server, tmp_path):
    cues = "".join(f"{n}\n00:00:{n}0,000 --> 00:00:{n}2,000\nI drink {n} cups.\n\n" for n in range(1, 5))
    (path := tmp_path / "a.srt").write_text(cues)

    def follow(event):
        if isinstance(event, Translated):
            job.change(Options())

    job = RecordingJob(Options(translator=f"{server.address}#any"), follow)
    assert all(line.japanese for line in job.run(path).lines) and len(server.requests) == 1


def test_an_answer_without_the_glossary_term_is_not_used(server):
    assert "天然水" in server.translator(Glossary((Term("water", "天然水"),))).translate("I drink some water.")
