"""Sentry's envelopes, made by its SDK. The SDK is never initialised, so it patches nothing and sends nothing itself."""

from typing import Any, cast

from sentry_sdk import Client, new_scope
from sentry_sdk.consts import VERSION
from sentry_sdk.envelope import Envelope
from sentry_sdk.transport import Transport
from sentry_sdk.types import Event
from sentry_sdk.utils import Dsn, event_from_exception

from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.telemetry.faults import message

MOST_EXCEPTIONS = 10  # of a chain or a group
MOST_FRAMES = 100


class _Keeper(Transport):
    envelope: Envelope

    def capture_envelope(self, envelope: Envelope) -> None:
        self.envelope = envelope


class Packer:
    def __init__(self, dsn: str, release: str, environment: str, instance_id: str, scrubber: Scrubber) -> None:
        auth = Dsn(dsn).to_auth(f"sentry.python/{VERSION}")
        auth.host = dsn.rpartition("@")[2].partition("/")[0]  # the SDK drops the brackets of an IPv6 address
        self.url = auth.get_api_url()
        self.headers = {"Content-Type": "application/x-sentry-envelope", "X-Sentry-Auth": auth.to_header()}
        self._scrubber = scrubber
        self._keeper = _Keeper()
        self._client = Client(  # each option that a SENTRY_ variable could set is given
            dsn=dsn,
            release=release,
            environment=environment,
            server_name=instance_id,
            transport=self._keeper,
            debug=False,
            spotlight=False,
            keep_alive=False,
            default_integrations=False,
            auto_enabling_integrations=False,
            auto_session_tracking=False,
            send_client_reports=False,
            enable_backpressure_handling=False,
            attach_stacktrace=False,
            add_full_stack=False,
            in_app_include=["stellwerk"],
            data_collection={"stack_frame_variables": False, "user_info": False},
            before_send=self._scrubbed,
        )

    def pack(self, event: dict[str, Any], error: BaseException | None = None) -> bytes:
        with new_scope() as scope:
            scope.client = self._client  # whose options decide what is taken from a frame
            if error is not None:
                mechanism = {"type": "stellwerk", "handled": event["level"] != "fatal"}
                event = {**event_from_exception(error, mechanism=mechanism)[0], **event}
            self._client.capture_event(cast(Event, dict(event)))
        return vars(self._keeper).pop("envelope").serialize()

    def _scrubbed(self, event: Event, hint: object) -> Event:
        exceptions = event.get("exception", {}).get("values", [])
        del exceptions[:-MOST_EXCEPTIONS]
        for exception in exceptions:
            exception["value"] = message(exception["value"], self._scrubber)
            frames = (exception.get("stacktrace") or {}).get("frames", [])
            del frames[:-MOST_FRAMES]
            for frame in frames:
                frame.pop("vars", None)
        return self._scrubber.data(event)
