"""Schemathesis makes requests, valid and not, from the OpenAPI schema. None may cause a 500.

`EXAMPLES=200 pytest tests/server/test_schema.py` tries harder.
"""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from server.conversation import CAR, CHAIN, STUDY, TABLE, TOKEN, answer, bearer, ended, launch

EXAMPLES = int(os.environ.get("EXAMPLES", 4))


def things_of(api):
    """Real ids, or nearly every request would end at a 404."""
    runs = [launch(api, CAR, stop={"steps": 300}, paused=True), launch(api, CHAIN)]
    api.post(f"{runs[0]}/step", json={"steps": 200})
    ended(api, runs[1])
    return {
        "run_id": [run.split("/")[-1] for run in runs],
        "study_id": [answer(api.post("/api/studies", json=STUDY), 201)["id"]],
        "dataset_id": [answer(api.post("/api/datasets", content=TABLE), 201)["id"]],
    }


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
def test_no_request_is_a_server_error(shared, presenter, visitor, mode):
    document = answer(presenter.get("/openapi.json"))
    operations = [op.ok() for op in schemathesis.openapi.from_dict(document).get_all_operations()]
    statuses = set()

    def exercise(operation, ids, key):
        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
        @given(operation.as_strategy(generation_mode=mode))
        def call(case):
            path = case.path_parameters or {}
            if case.query and case.query.get("wait") is not None:
                case.query["wait"] = str(case.query["wait"]) + "e-9"
            for choice in (0, -1):
                case.path_parameters = path | {n: ids[n][choice] for n in path if n in ids}
                reply = case.call(base_url=shared.url, headers=bearer(key), timeout=120)
                case.validate_response(reply, checks=[not_a_server_error])
                statuses.add(reply.status_code)
                if "run_id" not in path:
                    break

        call()

    ids = key = None
    for operation in operations:
        has_input = operation.body or operation.query or operation.path_parameters
        if mode == GenerationMode.NEGATIVE and not (operation.body or operation.query):
            continue
        if not ids:
            api = visitor()
            key, ids = answer(api.post("/api/visit"))["key"], things_of(api)
        is_presenters = operation.path in ("/api/hall", "/api/hall/answers")
        exercise(operation, ids, TOKEN if is_presenters else key)
        if has_input and operation.method != "get":  # it may have ended a run, or started many
            presenter.delete("/api/visitors")
            ids = None

    assert statuses >= ({200, 201, 204, 422} if mode == GenerationMode.POSITIVE else {422})
    assert "Traceback" not in shared.output()
