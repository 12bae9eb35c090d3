"""The options by which `serve` and `chat` tell people of alerts."""

from typing import Annotated

from typer import Option

Urls = Annotated[
    list[str] | None,
    Option(
        "--notify",
        metavar="URL",
        envvar="ONTOVOX_NOTIFY",
        help="An Apprise URL to send the store's alerts to: e-mail, SMS or a webhook. Repeatable. "
        "Give one that holds a secret in the variable, with spaces between several.",
    ),
]
Link = Annotated[
    str | None,
    Option(
        "--notify-link",
        metavar="URL",
        envvar="ONTOVOX_NOTIFY_LINK",
        help="The server's address as staff reach it, for the link in each message.",
    ),
]
Detail = Annotated[bool, Option("--notify-detail", help="Put the patient's id and the alert's text in each message.")]
