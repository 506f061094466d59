"""Stand-ins for Service Quotas, the price list and the public parameters that name images."""

import json
from pathlib import Path
from typing import Any

from werkzeug.wrappers import Response

QUOTAS = {
    "L-DB2E81BA": "Running On-Demand G and VT instances",
    "L-3819A6DF": "All G and VT Spot Instance Requests",
    "L-417A185B": "Running On-Demand P instances",
    "L-7212CCBC": "All P Spot Instance Requests",
}
IMAGES = {
    "/aws/service/canonical/ubuntu/server/24.04/stable/current/amd64/hvm/ebs-gp3/ami-id": "ami-0000000a",
    "/aws/service/canonical/ubuntu/server/24.04/stable/current/arm64/hvm/ebs-gp3/ami-id": "ami-0000000b",
    "/aws/service/deeplearning/ami/x86_64/base-with-single-cuda-ubuntu-24.04/latest/ami-id": "ami-0000000c",
    "/aws/service/deeplearning/ami/arm64/base-oss-nvidia-driver-gpu-ubuntu-24.04/latest/ami-id": "ami-0000000d",
}


def reply(content: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(content), status, content_type="application/x-amz-json-1.1")


def error(code: str) -> Response:
    return reply({"__type": code, "message": "The test refuses this."}, 400)


def price_list() -> list[str]:
    """A price that is in no table of the script's, behind one that it must not take."""
    terms = {
        name: {"A.B": {"priceDimensions": {"A.B.C": {"unit": "Hrs", "pricePerUnit": {"USD": price}}}}}
        for name, price in (("Reserved", "0.1000000000"), ("OnDemand", "0.7000000000"))
    }
    return [
        json.dumps({"product": {"attributes": {"marketoption": "OnDemand"}}, "terms": terms}, separators=(",", ":"))
    ]


def answer(action: str, body: str, world: Path) -> Response:
    asked = json.loads(body)
    if action == "GetParameter":
        name = asked["Name"]
        return reply({"Parameter": {"Value": IMAGES[name]}}) if name in IMAGES else error("ParameterNotFound")
    if action == "GetProducts":
        return reply({"PriceList": price_list()})

    quota = (world / "quota").read_text().strip()
    name = QUOTAS[asked["QuotaCode"]]
    if action == "GetServiceQuota":
        return (
            error("NoSuchResourceException")
            if quota == "default"
            else reply({"Quota": {"QuotaName": name, "Value": float(quota)}})
        )
    if action == "GetAWSDefaultServiceQuota":
        return reply({"Quota": {"QuotaName": name, "Value": 0.0}})
    if action == "ListRequestedServiceQuotaChangeHistoryByQuota":
        calls = [line.split(" ", 2) for line in (world / "calls").read_text().splitlines()]
        wishes = [json.loads(call[2])["DesiredValue"] for call in calls if call[0] == "RequestServiceQuotaIncrease"]
        earlier = [{"Status": "DENIED", "DesiredValue": 999.0}]
        return reply({"RequestedQuotas": earlier + [{"Status": "PENDING", "DesiredValue": wish} for wish in wishes]})
    if action == "RequestServiceQuotaIncrease":
        return reply({"RequestedQuota": {"Status": "PENDING"}})
    return error("UnknownOperationException")
