"""Answering a letter by the hook that brought it. The recipient is its sender, and no request is made twice."""

import asyncio

from stellwerk.base.errors import UsageError
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Call, ToolError
from stellwerk.features.inbox.hooks import generic, twilio
from stellwerk.features.inbox.hooks.delivery import message_id
from stellwerk.features.inbox.hooks.settings import Hook
from stellwerk.features.inbox.letter import Letter
from stellwerk.features.inbox.settings import InboxSettings
from stellwerk.features.inbox.states import Stored

LONGEST = dict.fromkeys(("sms", "whatsapp"), twilio.LONGEST)  # of a reply, by channel


def secret_of(instance: Instance, hook: Hook) -> str:
    """Raises UsageError if there is none that could sign."""
    if not (secret := instance.config.reveal(hook.secret).strip()):
        raise UsageError("The secret is empty.")
    if hook.format == "generic":
        generic.key_of(secret)
    return secret


def _way(instance: Instance, letter: Stored) -> tuple[Hook, str] | str:
    """The hook and the secret for a reply, or why there is no way."""
    hook = instance.settings.section(InboxSettings).webhooks.get(letter.account)
    format = "generic" if letter.channel == "webhook" else "twilio"
    if hook is None or hook.format != format:
        return f'The settings no longer have [inbox.webhooks.{letter.account}] with format = "{format}".'
    if format == "generic" and hook.reply_url is None:
        return f"[inbox.webhooks.{letter.account}] has no reply_url to which a reply could go."
    if format == "twilio" and (fault := twilio.obstacle(instance, hook, letter)):
        return fault
    try:
        return hook, instance.config.reveal(hook.auth_token).strip() if hook.auth_token else secret_of(instance, hook)
    except UsageError as error:
        return f"[inbox.webhooks.{letter.account}] has no credential for a reply. {error}"


def obstacle(instance: Instance, letter: Stored) -> str | None:
    """Why the letter cannot be answered by its channel."""
    return way if isinstance(way := _way(instance, letter), str) else None


async def send(call: Call, letter: Stored, text: str) -> tuple[str, Letter]:
    """Gives what happened, in our own words, and the letter that went out."""
    if isinstance(way := await asyncio.to_thread(_way, call.instance, letter), str):
        raise ToolError(f"Nothing was sent. {way}")
    hook, secret = way
    told, id, raw = await (twilio.send if hook.format == "twilio" else generic.send)(call, hook, secret, letter, text)
    return told, Letter(
        letter.channel,
        next(iter(letter.details["to"]), ""),
        text,
        raw,
        subject=letter.subject or "",
        to=(letter.details["sender"],),
        message_id=message_id(letter.account, letter.party, id),
        references=(letter.message_id,),
    )
