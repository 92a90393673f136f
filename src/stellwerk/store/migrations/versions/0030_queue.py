"""What only PostgreSQL needs: the queue, the workers, and word to the scanner when there may be something to claim."""

from alembic import op

from stellwerk.store.migrations.parts import on_postgres

revision = "0030"
down_revision = "0029"

_STATEMENTS = (
    """CREATE TABLE cluster_workers (
        process text PRIMARY KEY, host text NOT NULL, pid bigint NOT NULL, since text COLLATE "C" NOT NULL,
        url text, concurrency bigint, pulse text
    )""",
    """CREATE FUNCTION wake_scanner() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN PERFORM pg_notify('stellwerk', 'wake'); RETURN NULL; END $$""",
    # A context has one running run, so a job with its lock is this run's.
    """CREATE FUNCTION close_job() RETURNS trigger LANGUAGE plpgsql SET search_path = stellwerk_queue AS $$
    BEGIN
        DELETE FROM procrastinate_jobs WHERE lock = NEW.context AND status IN ('todo', 'doing');
        PERFORM pg_notify('stellwerk', 'wake');
        RETURN NULL;
    END $$""",
    """CREATE TRIGGER run_ended AFTER UPDATE OF status ON runs FOR EACH ROW
    WHEN (OLD.status = 'running' AND NEW.status <> 'running') EXECUTE FUNCTION close_job()""",
    "CREATE TRIGGER task_added AFTER INSERT ON tasks EXECUTE FUNCTION wake_scanner()",
    """CREATE TRIGGER task_moved AFTER UPDATE ON tasks FOR EACH ROW WHEN (
        (NEW.status <> OLD.status AND NEW.status <> 'in_progress') OR NEW.due_at IS DISTINCT FROM OLD.due_at
        OR (NEW.sequel IS NOT NULL AND OLD.sequel IS NULL)
    ) EXECUTE FUNCTION wake_scanner()""",
)


def upgrade() -> None:
    if on_postgres():
        from stellwerk.store.postgres import queue

        queue.install(op.get_bind())
        for statement in _STATEMENTS:
            op.execute(statement)
