"""The rules of EC2 that moto does not follow, and that ec2.sh has to live with."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

from moto.ec2.models.instances import StateReason
from moto.ec2.models.spot_requests import SpotInstanceRequest
from werkzeug.wrappers import Response

IMAGE_SIZES = {"ami-0000000a": 8, "ami-0000000b": 8, "ami-0000000c": 35, "ami-0000000d": 75}
# moto changes state at once. A test can put an instance in between, where it stays for one look.
NEXT_STATE = {"pending": "running", "stopping": "stopped"}


def reply(action: str, content: str) -> Response:
    return Response(f"<{action}Response>{content}</{action}Response>", content_type="text/xml")


def error(code: str, service: str = "ec2") -> Response:
    detail = f"<Error><Code>{code}</Code><Message>The test refuses this.</Message></Error>"
    whole = (
        f"<Response><Errors>{detail}</Errors></Response>"
        if service == "ec2"
        else f"<ErrorResponse>{detail}</ErrorResponse>"
    )
    return Response(whole, 400, content_type="text/xml")


def tags_in(parameters: dict[str, str], resource_type: str) -> dict[str, str]:
    prefixes = tuple(key.removesuffix("ResourceType") for key, value in parameters.items() if value == resource_type)
    return {
        value: parameters[key[:-3] + "Value"]
        for key, value in parameters.items()
        if key.startswith(prefixes) and key.endswith(".Key")
    }


def living(backend: Any) -> list[Any]:
    return [instance for instance in backend.all_instances() if instance.state != "terminated"]


def groups_of(instance: Any) -> list[Any]:
    return list(instance.nics[0].group_set)


def add_spot_request(backend: Any, instance: Any, parameters: dict[str, str]) -> None:
    """RunInstances makes a request for a spot instance, and moto's does not."""
    options = "InstanceMarketOptions.SpotOptions."
    absent: Any = None
    with patch.object(SpotInstanceRequest, "launch_instance", return_value=instance):
        request = SpotInstanceRequest(
            backend,
            "sir-" + instance.id[-8:],
            "1",
            instance.image_id,
            parameters.get(options + "SpotInstanceType", "one-time"),
            None,
            None,
            None,
            None,
            instance.key_name,
            [],
            None,
            instance.instance_type,
            None,
            None,
            None,
            False,
            absent,
            {"spot-instances-request": tags_in(parameters, "spot-instances-request")},
            None,
            parameters.get(options + "InstanceInterruptionBehavior"),
        )
    backend.spot_instance_requests[request.id] = request
    instance.spot_instance_request_id = request.id


def run_instances(backend: Any, parameters: dict[str, str], ask_moto: Callable[[], Response]) -> Response:
    for earlier in backend.all_instances():
        if earlier.client_token == parameters["ClientToken"]:
            return reply(
                "RunInstances",
                f"<instancesSet><item><instanceId>{earlier.id}</instanceId>"
                f"<instanceState><name>{earlier.state}</name></instanceState></item></instancesSet>",
            )
    if "KeyName" in parameters and parameters["KeyName"] not in backend.key_pairs:
        return error("InvalidKeyPair.NotFound")
    response = ask_moto()
    made = re.search(r"<instanceId>(.*?)<", response.get_data(as_text=True))
    if made:
        instance = backend.get_instance(made[1])
        instance.cpu_options = {"CoreCount": 2, "ThreadsPerCore": 2}
        if "InstanceMarketOptions.MarketType" in parameters:
            add_spot_request(backend, instance, parameters)
    return response


def relaunch_for_requests(backend: Any) -> None:
    """A persistent request replaces a terminated instance, here with one that has no tags."""
    for request in backend.spot_instance_requests.values():
        if request.state == "active" and request.instance.state == "terminated":
            request.instance = backend.run_instances(
                "ami-0000000a", 1, None, [], instance_type="g4dn.xlarge", is_instance_type_default=False
            ).instances[0]


def answer(backend: Any, action: str, parameters: dict[str, str], ask_moto: Callable[[], Response]) -> Response:
    if action == "RunInstances":
        return run_instances(backend, parameters, ask_moto)
    if action == "DescribeImages":
        return reply(
            action,
            "<imagesSet><item><rootDeviceName>/dev/sda1</rootDeviceName><blockDeviceMapping>"
            "<item><deviceName>/dev/sdb</deviceName><virtualName>ephemeral0</virtualName></item>"
            f"<item><deviceName>/dev/sda1</deviceName><ebs><volumeSize>{IMAGE_SIZES[parameters['ImageId.1']]}</volumeSize></ebs></item>"
            "</blockDeviceMapping></item></imagesSet>",
        )
    if action == "DescribeSpotPriceHistory":
        return reply(
            action,
            "<spotPriceHistorySet><item><spotPrice>0.300000</spotPrice></item>"
            "<item><spotPrice>0.200000</spotPrice></item></spotPriceHistorySet>",
        )
    if action == "DescribeRegions":
        # Two are enough to tell, and each costs a start of the CLI.
        return reply(
            action,
            "<regionInfo><item><regionName>eu-west-1</regionName></item><item><regionName>us-east-1</regionName></item></regionInfo>",
        )
    groups_in_use = (group.id for instance in living(backend) for group in groups_of(instance))
    if action == "DeleteSecurityGroup" and parameters["GroupId"] in groups_in_use:
        return error("DependencyViolation")
    if (
        action in ("StartInstances", "StopInstances")
        and backend.get_instance(parameters["InstanceId.1"]).state in NEXT_STATE
    ):
        return error("IncorrectInstanceState")
    response = ask_moto()
    relaunch_for_requests(backend)
    if action == "DescribeInstances":
        for instance in living(backend):
            instance._state.name = NEXT_STATE.get(instance.state, instance.state)
    return response


def make_happen(backend: Any, event: str, instance_id: str) -> None:
    """What becomes of an instance with no call from ec2.sh."""
    instance = backend.get_instance(instance_id)
    if event == "terminate":
        instance.terminate()
        relaunch_for_requests(backend)
    elif event in NEXT_STATE:
        instance._state.name = event
    else:
        instance.stop()
        instance.state_reason = StateReason(event, event)


def add_neighbor(backend: Any, warpup_id: str) -> None:
    """Someone else's things in the same account, with names and tags like ours."""
    name = f"warpup-{warpup_id}"
    instance = backend.run_instances(
        "ami-0000000a", 1, None, [], instance_type="g4dn.xlarge", is_instance_type_default=False
    ).instances[0]
    instance.cpu_options = {"CoreCount": 2, "ThreadsPerCore": 2}
    things = [
        instance,
        backend.create_volume(size=1, zone_name="us-east-1a"),
        backend.create_security_group(name, name),
        backend.create_key_pair(name, "ed25519", {}),
    ]
    backend.create_tags([thing.id for thing in things], {"warpup-id": warpup_id, "warpup-seat": "01"})


def inventory(backend: Any) -> Iterator[str]:
    def tags(thing: Any) -> str:
        return " ".join(
            f"{tag['key']}={tag['value']}" for tag in backend.describe_tags(filters={"resource-id": [thing.id]})
        )

    def rules(group: Any) -> str:
        return (
            ",".join(
                sorted(f"{rule.from_port}-{rule.to_port}:{rule.ip_range['CidrIp']}" for rule in group.ingress_rules)
            )
            or "closed"
        )

    for instance in living(backend):
        open_to = ",".join(rules(group) for group in groups_of(instance)) or "closed"
        yield f"instance {instance.id} {instance.state} {instance.public_ip} {instance.key_name} {open_to} {instance.placement.zone} {tags(instance)}"
    for volume in backend.volumes.values():
        yield f"volume {volume.id} size={volume.size} {tags(volume)}"
    for name, key in backend.key_pairs.items():
        material = key.material_public
        yield f"key {name} {(material.decode() if isinstance(material, bytes) else material).split()[1]} {tags(key)}"
    for group in backend.describe_security_groups():
        if group.name != "default":
            yield f"group {group.name} {rules(group)} {tags(group)}"
    for request in backend.spot_instance_requests.values():
        if request.state == "active":
            yield f"request {request.id} {request.type} {request.instance_interruption_behaviour} {tags(request)}"
