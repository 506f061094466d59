"""moto on a free port of the loopback interface, with stand-ins for what moto lacks.

Usage: pretend_aws.py WORLD. The folder WORLD is shared with the tests:

  port      written once the server listens
  calls     a line for each request: its action and its parameters
  account   rewritten after each request: a line for each thing that exists in EC2
  refuse    read at each request: lines of "ACTION CODE [TEXT]" fail that action, if it has TEXT in it.
            The code "Lost" carries the request out first, and "Nothing" gives an empty answer
  relent-at-ACTION   if it exists, that action empties `refuse`. With relent-after-ACTION, it is refused once more
  signal-at-ACTION   if it exists, that action is carried out, and before the answer the signal that the
            file names goes to the process group in `group`
  quota     read at each request: the number of vCPUs, or "default"

POST /tests/save and /tests/load keep and restore the account, so that one `up` serves many tests.
"""

import copy
import logging
import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

os.environ["MOTO_EC2_LOAD_DEFAULT_AMIS"] = "false"

import ec2_rules
import other_services
from moto.core.models import DEFAULT_ACCOUNT_ID
from moto.ec2.models import ec2_backends
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

WORLD = Path(sys.argv[1])
MOTO = DomainDispatcherApplication(create_backend_app)
saved: dict[str, Any] = {}


def refusal_for(action: str, call: str) -> str:
    for line in (WORLD / "refuse").read_text().splitlines():
        wanted, code, text = (line.split(" ", 2) + [""])[:3]
        if wanted == action and text in call:
            return code
    return ""


def answer_aws(request: Request) -> Response:
    body = request.get_data(as_text=True)
    region, service = request.headers["Authorization"].split("/")[2:4]
    target = request.headers.get("X-Amz-Target", "")
    parameters = {} if target else dict(parse_qsl(body))
    action = target.split(".")[-1] or parameters["Action"]
    call = " ".join(
        [action, region, body if target else " ".join(f"{key}={value}" for key, value in parameters.items())]
    )
    with (WORLD / "calls").open("a") as calls:
        print(call, file=calls)

    def ask_moto() -> Response:
        return Response.from_app(
            MOTO,
            Request.from_values(
                method="POST", base_url=request.host_url, headers=list(request.headers), data=body
            ).environ,
            buffered=True,
        )

    if (WORLD / f"relent-at-{action}").exists():
        (WORLD / "refuse").write_text("")
    code = refusal_for(action, call)
    if (WORLD / f"relent-after-{action}").exists():
        (WORLD / "refuse").write_text("")
    if code == "Nothing":
        return ec2_rules.reply(action, "")
    if code not in ("", "Lost"):
        return other_services.error(code) if target else ec2_rules.error(code, service)
    if target:
        return other_services.answer(action, body, WORLD)
    if service != "ec2":
        return ask_moto()
    response = ec2_rules.answer(ec2_backends[DEFAULT_ACCOUNT_ID][region], action, parameters, ask_moto)
    interruption = WORLD / f"signal-at-{action}"
    if interruption.exists():
        os.killpg(int((WORLD / "group").read_text()), signal.Signals["SIG" + interruption.read_text().strip()])
        interruption.unlink()
    return ec2_rules.error("InternalError") if code == "Lost" else response


def answer_tests(order: list[str]) -> Response:
    regions = ec2_backends[DEFAULT_ACCOUNT_ID]
    if order[0] == "save":
        saved[order[1]] = copy.deepcopy(regions["us-east-1"])
    elif order[0] == "load":
        for backend in list(regions.values()):
            if backend.reservations:
                backend.reset()
        regions["us-east-1"] = copy.deepcopy(saved[order[1]])
    elif order[0] == "neighbor":
        ec2_rules.add_neighbor(regions["us-east-1"], order[1])
    else:
        ec2_rules.make_happen(regions["us-east-1"], order[0], order[1])
    return Response("")


def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    request = Request(environ)
    if request.path.startswith("/tests/"):
        response = answer_tests(request.path.split("/")[2:])
    else:
        response = answer_aws(request)
    lines = [line for backend in ec2_backends[DEFAULT_ACCOUNT_ID].values() for line in ec2_rules.inventory(backend)]
    (WORLD / "account.new").write_text("".join(f"{line}\n" for line in lines))
    (WORLD / "account.new").replace(WORLD / "account")
    return response(environ, start_response)


logging.getLogger("werkzeug").setLevel(logging.ERROR)
server = make_server("127.0.0.1", 0, application)
(WORLD / "port").write_text(str(server.server_port))
server.serve_forever()
