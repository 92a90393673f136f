"""Work that one agent hands to another, and that comes back once.

No run waits. A task that has handed out *parts* stays `in_progress` with no run, and each part has an open row in
`delegations`. The transaction that closes those rows also owes the task its next run, so it is woken exactly once.
"""
