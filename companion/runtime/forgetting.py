"""Deletes what the owner taught of a box."""

from companion.runtime.host import Host


def forget(host: Host, topic: str, section: str, key: str | None) -> None:
    """The game on the table keeps what it started with, so its history still replays."""
    lore = host.lore.without(topic, section, key)
    with host.journal.writing() as writer:
        writer.set_fact("lore", lore.topics)
    host.lore = lore
